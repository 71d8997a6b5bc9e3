import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { upgradeWebSocket, type HttpBindings } from '@hono/node-server';
import { decode, encode } from 'cbor-x/index-no-eval';
import { Hono } from 'hono';
import { z } from 'zod';
import { connectClient } from '../engine/api/connection.ts';
import type { Engine } from '../engine/api/engine.ts';
import { removeTemporaryPath } from '../engine/api/paths.ts';
import { TogmalError } from '../shared/errors.ts';
import type { ClientMessage } from '../shared/protocol.ts';
import { requireContentType } from './guards.ts';
import type { McpLaunchConfig } from './mcp-launch.ts';
import { checkUploadSize, type UploadStore } from './uploads.ts';

const CLOSE_CODE_UNSUPPORTED_DATA = 1003;

const messageSchema: z.ZodType<ClientMessage> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id: z.number(), name: z.string(), input: z.unknown() }),
  z.object({ type: z.literal('cancel'), id: z.number() }),
]);

/** WebSocket transport for engine messages, encoded as CBOR to preserve typed arrays. */
function createEngineSocketHandler(engine: Engine) {
  return upgradeWebSocket(() => {
    let connection: ReturnType<typeof connectClient>;
    return {
      onOpen(_event, socket) {
        connection = connectClient(engine, (message) => socket.send(new Uint8Array(encode(message))));
      },
      onMessage({ data }, socket) {
        try {
          connection.receive(messageSchema.parse(decode(new Uint8Array(data as ArrayBuffer))));
        } catch {
          socket.close(CLOSE_CODE_UNSUPPORTED_DATA, 'Invalid engine message');
        }
      },
      onClose: () => connection.close(),
    };
  });
}

/** Routes that replace the desktop app's IPC and file dialogs when the UI runs in a browser. */
export function createUiRoutes(engine: Engine, uploads: UploadStore, mcpLaunchConfig: McpLaunchConfig) {
  const uploadedPaths = new Map<string, string>();

  return new Hono<{ Bindings: HttpBindings }>()
    .get('/engine', createEngineSocketHandler(engine))
    .get('/mcp-launch', (context) => context.json(mcpLaunchConfig))
    .post('/files', requireContentType('application/octet-stream'), async (context) => {
      checkUploadSize(Number(context.req.header('Content-Length')));
      const path = await uploads.store(context.req.query(), context.env.incoming);
      const file = engine.files.add(path);
      uploadedPaths.set(file.id, path);
      return context.json(file);
    })
    .get('/folder', (context) => context.json(engine.files.add(uploads.resolvePath(context.req.query()))))
    .get('/files/:id', (context) => {
      const path = uploadedPaths.get(context.req.param('id'));
      if (!path) throw new TogmalError('not-found', `No uploaded file has id "${context.req.param('id')}".`);
      // An export is downloaded once.
      uploadedPaths.delete(context.req.param('id'));
      const file = createReadStream(path).once('close', () => removeTemporaryPath(path));
      return context.body(Readable.toWeb(file) as ReadableStream, 200, {
        'Content-Type': 'application/octet-stream',
        'Content-Disposition': 'attachment',
      });
    });
}
