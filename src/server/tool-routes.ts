import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import manifest from '../../package.json' with { type: 'json' };
import type { Engine } from '../engine/api/engine.ts';
import { requireContentType, hasBearerToken } from './guards.ts';
import { getHttpStatus } from './http-status.ts';
import { buildOpenApiDocument } from './openapi.ts';
import { redactUserText } from './redact-user-text.ts';
import { TOOLS } from './tools/index.ts';
import { callTool, type Tool } from './tools/tool.ts';

const MAX_BODY_MEGABYTES = 8;

const limitBodySize = bodyLimit({
  maxSize: MAX_BODY_MEGABYTES * 2 ** 20,
  onError() {
    throw new HTTPException(413, { message: `The body may be at most ${MAX_BODY_MEGABYTES} MB` });
  },
});

async function parseJsonBody(context: Context): Promise<unknown> {
  const text = await context.req.text();
  try {
    return JSON.parse(text || '{}');
  } catch {
    throw new HTTPException(400, { message: 'Invalid JSON body' });
  }
}

function getToolByName(name: unknown): Tool {
  if (!name || typeof name !== 'string') throw new HTTPException(400, { message: "Missing 'name'" });
  const matchingTool = TOOLS.find((tool) => tool.name === name);
  if (!matchingTool) throw new HTTPException(404, { message: `Unknown tool: ${name}` });
  return matchingTool;
}

/** ToGMAL's two tool routes, plus `/health` and `/openapi.json`. */
export function createToolRoutes(engine: Engine, token: string): Hono {
  // Every account on the computer can reach the port, so the text of the user's rows needs the token.
  const redactedEngine = redactUserText(engine);
  const selectEngine = ({ req }: Context) =>
    hasBearerToken(req.header('Authorization'), token) ? engine : redactedEngine;
  const requireJson = requireContentType('application/json');
  return new Hono()
    .post('/tools/:name', requireJson, limitBodySize, async (context) => {
      const tool = getToolByName(context.req.param('name'));
      const { errorCode, body } = await callTool(
        selectEngine(context),
        tool,
        await parseJsonBody(context),
        context.req.raw.signal,
      );
      return context.json(body, errorCode ? getHttpStatus(errorCode) : 200);
    })
    .post('/call-tool', requireJson, limitBodySize, async (context) => {
      const call = (await parseJsonBody(context)) as { name?: unknown; arguments?: unknown } | null;
      const { body } = await callTool(
        selectEngine(context),
        getToolByName(call?.name),
        call?.arguments ?? {},
        context.req.raw.signal,
      );
      // As in ToGMAL, this route responds with status 200 even when the tool reports an error.
      return context.json(body);
    })
    .get('/health', async (context) => {
      const { state } = (await engine.call('engine.status', {})).model;
      const isHealthy = state !== 'failed';
      return context.json(
        { status: isHealthy ? 'ok' : 'failing', version: manifest.version, model: state },
        isHealthy ? 200 : 503,
      );
    })
    .get('/openapi.json', (context) => context.json(buildOpenApiDocument(new URL(context.req.url).origin)));
}
