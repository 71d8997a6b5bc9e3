import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { TOOLS } from './tools/index.ts';
import { toJsonSchema } from './tools/json-schema.ts';
import type { Tool } from './tools/tool.ts';

const errorSchema = z.object({ error: z.string(), message: z.string().optional() });

const healthSchema = z.object({
  status: z.enum(['ok', 'failing']),
  version: z.string(),
  model: z.enum(['loading', 'downloading', 'ready', 'failed']),
});

const buildJsonContent = (description: string, schema: z.ZodType) => ({
  description,
  content: { 'application/json': { schema: toJsonSchema(schema) } },
});

const buildPostPathItem = (operation: object, input: z.ZodType, output: z.ZodType) => ({
  post: {
    ...operation,
    requestBody: { required: true, ...buildJsonContent('The arguments', input) },
    responses: {
      200: buildJsonContent("The tool's reply", output),
      400: buildJsonContent('Bad JSON or bad arguments', errorSchema),
      default: buildJsonContent(
        'The request was refused (403, 404, 413, 415), or the engine failed (500, 503)',
        errorSchema,
      ),
    },
  },
});

const buildToolPathEntry = ({ name, title, description, input, output }: Tool) =>
  [
    `/tools/${name}`,
    buildPostPathItem({ operationId: name, summary: title, description }, input, output),
  ] as const;

export function buildOpenApiDocument(origin: string) {
  return {
    openapi: '3.1.0',
    info: { title: manifest.productName, description: manifest.description, version: manifest.version },
    servers: [{ url: origin }],
    paths: {
      ...Object.fromEntries(TOOLS.map(buildToolPathEntry)),
      '/call-tool': buildPostPathItem(
        {
          operationId: 'call_tool',
          summary: "Call any tool by name; the tool's own errors come with status 200",
        },
        z.union(TOOLS.map(({ name, input }) => z.object({ name: z.literal(name), arguments: input }))),
        z.union([...TOOLS.map(({ output }) => output), errorSchema]),
      ),
      '/health': {
        get: {
          operationId: 'health',
          summary: 'Say whether the server can score',
          responses: {
            200: buildJsonContent('It can', healthSchema),
            503: buildJsonContent('The model failed to load', healthSchema),
          },
        },
      },
    },
  };
}
