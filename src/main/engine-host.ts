// Entry point of the utility process that runs the engine and, when enabled, the HTTP server.
import { randomUUID } from 'node:crypto';
import type { MessagePortMain } from 'electron';
import { connectClient } from '../engine/api/connection.ts';
import { openEngine } from '../engine/api/engine.ts';
import type { RunningServer } from '../server/http.ts';
import { portSchema } from '../server/port.ts';
import { UploadStore } from '../server/uploads.ts';
import { parseInput, toErrorData, type ErrorData } from '../shared/errors.ts';
import type { ClientMessage, EngineEvent } from '../shared/protocol.ts';

const engine = openEngine({});
const uploads = new UploadStore(engine);
let server: RunningServer | null = null;

/** Commands that only the main process may send. */
const commands = {
  addFile: (path: string) => engine.files.add(path),
  storeFile: async ({ name, bytes }: { name: string; bytes: ArrayBuffer }) =>
    engine.files.add(await uploads.store({ batch: randomUUID(), name }, [new Uint8Array(bytes)])),
  /**
   * Restarts the server on `port`, or stops it if `port` is null. Returns its token and the bound port, since 0
   * binds any free one.
   */
  async setServerPort(port: number | null) {
    await server?.close();
    server = null;
    if (port === null) return null;
    const { startServer } = await import('../server/http.ts');
    server = await startServer(engine, { port: parseInput(portSchema, port) });
    return { port: server.port, token: server.token };
  },
  setProxyVariables(variables: Record<string, string>) {
    Object.assign(process.env, variables);
  },
  async close() {
    await server?.close();
    await engine.close();
  },
};

export type HostCommands = typeof commands;

export type HostRequest =
  { type: 'connect' } | { type: 'command'; id: number; name: keyof HostCommands; input: unknown };

/** The reply to a command. */
export interface HostResponse {
  id: number;
  result?: unknown;
  error?: ErrorData;
}

function postResponse(message: HostResponse): void {
  process.parentPort.postMessage(message);
}

function serveRenderer(port: MessagePortMain): void {
  const connection = connectClient(engine, (message) => port.postMessage(message));
  port.on('message', ({ data }: { data: ClientMessage }) => connection.receive(data));
  port.on('close', () => connection.close());
  port.start();
  // After a restart the model may have loaded before the renderer subscribed, so send its current status.
  engine.call('engine.status', {}).then(
    ({ model }) => port.postMessage({ type: 'model', status: model } satisfies EngineEvent),
    () => {},
  );
}

// Load the model while the window loads. A failure is reported to the renderer through the model status.
engine.call('model.load', {}).catch(() => {});

let commandQueue = Promise.resolve();

process.parentPort.on('message', ({ data, ports }: { data: HostRequest; ports: MessagePortMain[] }) => {
  if (data.type === 'connect') return ports.forEach(serveRenderer);
  const { id, name, input } = data;
  // Commands are serialized, so that toggling the server twice in quick succession cannot leave two servers
  // running.
  commandQueue = commandQueue
    .then((): unknown => commands[name](input as never))
    .then(
      (result) => postResponse({ id, result }),
      (error: unknown) => postResponse({ id, error: toErrorData(error) }),
    );
});
