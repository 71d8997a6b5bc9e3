import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { WebSocketServer } from 'ws';
import type { Engine } from '../engine/api/engine.ts';
import { getErrorMessage, toErrorData, TogmalError } from '../shared/errors.ts';
import { requireSameOrigin, requireToken } from './guards.ts';
import { getHttpStatus } from './http-status.ts';
import type { McpLaunchConfig } from './mcp-launch.ts';
import { createStaticRoutes } from './static-routes.ts';
import { createToolRoutes } from './tool-routes.ts';
import { createUiRoutes } from './ui-routes.ts';
import { UploadStore } from './uploads.ts';

const LOOPBACK_ADDRESS = '127.0.0.1';
const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

export interface ServerOptions {
  /** 0 binds any free port. */
  port: number;
  /** When set, the server also serves the browser UI; otherwise only the scoring tools. */
  withInterface?: { mcpLaunch: McpLaunchConfig };
}

export interface RunningServer {
  port: number;
  origin: string;
  /** URL of the browser UI, including the token. */
  page: string;
  token: string;
  close(): Promise<void>;
}

async function listenOnLoopback(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK_ADDRESS), 'listening');
  } catch (cause) {
    const isAddressInUse = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const reason = isAddressInUse
      ? 'is in use by another program'
      : `cannot be opened (${getErrorMessage(cause)})`;
    throw new TogmalError('busy', `Port ${port} ${reason}. Choose another port.`, { cause });
  }
  return (server.address() as AddressInfo).port;
}

export async function startServer(
  engine: Engine,
  { port, withInterface }: ServerOptions,
): Promise<RunningServer> {
  const token = randomBytes(24).toString('base64url');
  // The token is in the path because cookies are not isolated by port: browsers would send one to every local
  // server.
  const basePath = `/token/${token}`;
  const uploads = new UploadStore(engine);

  const app = new Hono().use(requireSameOrigin).route('/', createToolRoutes(engine, token));
  if (withInterface) {
    app
      .get('/', (context) => context.text('Missing token: open the URL that `togmal serve` printed.', 401))
      .use('/token/:token/*', requireToken(token))
      .get('/token/:token', (context) => context.redirect(`${basePath}/`))
      .route('/token/:token', createUiRoutes(engine, uploads, withInterface.mcpLaunch))
      .route('/token/:token', createStaticRoutes(basePath));
  }
  app.notFound((context) => context.json({ error: 'Not found' }, 404));
  app.onError((error, context) => {
    if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
    const data = toErrorData(error);
    return context.json({ error: data.message, code: data.code }, getHttpStatus(data.code));
  });

  const webSocketServer = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const server = createAdaptorServer({
    fetch: app.fetch,
    websocket: { server: webSocketServer },
    // The engine's downloader uses the global `Request` and `Response`, and needs the native implementations.
    overrideGlobalObjects: false,
  }) as Server;
  const boundPort = await listenOnLoopback(server, port);
  const origin = `http://${LOOPBACK_ADDRESS}:${boundPort}`;

  return {
    port: boundPort,
    origin,
    page: `${origin}${basePath}/`,
    token,
    async close() {
      for (const socket of webSocketServer.clients) socket.terminate();
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
      uploads.clear();
    },
  };
}
