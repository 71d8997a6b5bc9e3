import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { utilityProcess, type MessagePortMain, type UtilityProcess } from 'electron';
import { fromErrorData, TogmalError } from '../shared/errors.ts';
import type { HostResponse, HostCommands, HostRequest } from './engine-host.ts';

/**
 * A process that exits sooner than this is restarted on the next request rather than immediately, to avoid a
 * crash loop.
 */
const MIN_UPTIME_FOR_RESTART_MS = 3000;
const CLOSE_TIMEOUT_MS = 3000;

/** Starts, owns and restarts the engine's utility process. */
export class EngineProcess extends EventEmitter<{ started: []; connected: []; stopped: [] }> {
  #child: UtilityProcess | null = null;
  #isClosing = false;
  #nextId = 0;
  readonly #pendingCommands = new Map<
    number,
    { resolve(result: unknown): void; reject(error: Error): void }
  >();

  start(): UtilityProcess {
    const startedAt = performance.now();
    const child = utilityProcess.fork(join(import.meta.dirname, 'engine-host.js'), [], {
      serviceName: 'ToGMAL engine',
    });
    child.on('message', (response: HostResponse) => this.#handleResponse(response));
    child.once('exit', () => {
      this.#child = null;
      for (const { reject } of this.#pendingCommands.values()) {
        reject(new TogmalError('engine-stopped', 'The engine stopped unexpectedly. Try again.'));
      }
      this.#pendingCommands.clear();
      if (this.#isClosing) return;
      this.emit('stopped');
      if (performance.now() - startedAt > MIN_UPTIME_FOR_RESTART_MS) this.start();
    });
    this.#child = child;
    this.emit('started');
    return child;
  }

  /** Transfers `ports` to the engine process, which serves the client at the other end of each. */
  connect(ports: MessagePortMain[]): void {
    this.#postRequest({ type: 'connect' }, ports);
    this.emit('connected');
  }

  runCommand<Name extends keyof HostCommands>(
    name: Name,
    ...[input]: Parameters<HostCommands[Name]>
  ): Promise<Awaited<ReturnType<HostCommands[Name]>>> {
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#pendingCommands.set(id, { resolve, reject });
      this.#postRequest({ type: 'command', id, name, input });
    });
  }

  /** Asks the engine to stop its jobs and close its files; kills the process after `CLOSE_TIMEOUT_MS`. */
  async close(): Promise<void> {
    this.#isClosing = true;
    if (!this.#child) return;
    const killTimer = setTimeout(() => this.#child?.kill(), CLOSE_TIMEOUT_MS);
    await Promise.allSettled([this.runCommand('close')]);
    clearTimeout(killTimer);
  }

  #postRequest(message: HostRequest, ports?: MessagePortMain[]): void {
    (this.#child ?? this.start()).postMessage(message, ports);
  }

  #handleResponse(response: HostResponse): void {
    const pending = this.#pendingCommands.get(response.id);
    this.#pendingCommands.delete(response.id);
    if (response.error) pending?.reject(fromErrorData(response.error));
    else pending?.resolve(response.result);
  }
}
