import { parseInput } from '../../shared/errors.ts';
import type { CallOptions, EngineEvent } from '../../shared/protocol.ts';
import { Context } from '../features/context.ts';
import type { FileRegistry } from '../runtime/files.ts';
import type { EngineOptions, Paths } from '../runtime/paths.ts';
import { translateStorageError } from '../storage/errors.ts';
import { secureHome } from '../storage/home.ts';
import { sweepScratchDirectories, removeTemporaryPath, getScratchDirectory } from '../storage/scratch.ts';
import { eraseRemovedText } from './erase-removed-text.ts';
import {
  getOperationByName,
  type OperationInput,
  type OperationName,
  type OperationOutput,
} from './operations.ts';
import { watchChanges } from './watch-changes.ts';

const ERASURE_RETRY_INTERVAL_MS = 2000;

export interface Engine {
  call<Name extends OperationName>(
    name: Name,
    input: OperationInput<Name>,
    options?: CallOptions,
  ): Promise<OperationOutput<Name>>;
  /** Like `call`, for an untrusted `name` and `input` that are validated only at run time. */
  callUnchecked(name: string, input: unknown, options?: CallOptions): Promise<unknown>;
  /** Returns an unsubscribe function. */
  subscribe(listener: (event: EngineEvent) => void): () => void;
  readonly files: FileRegistry;
  readonly paths: Paths;
  /** Waits for running jobs, including those that the engine started itself, such as an index rebuild. */
  waitUntilIdle(): Promise<void>;
  /** Cancels any jobs. */
  close(): Promise<void>;
}

/**
 * Creates an engine. The bank, the workspace and the embedding model load lazily, when an operation first needs
 * them.
 */
export function openEngine(options: EngineOptions = {}): Engine {
  const listeners = new Set<(event: EngineEvent) => void>();
  const context = new Context(options, (event) => listeners.forEach((listener) => listener(event)));
  secureHome(context.paths);
  const watcher = watchChanges(context);

  // A job erases its own deletions from the bank. This completes those that a kill or a concurrent reader delayed.
  const completeErasures = () =>
    eraseRemovedText(context, { includesBank: context.jobs?.statuses.length === 0, timeoutMs: 0 });
  const erasureTimer = setInterval(completeErasures, ERASURE_RETRY_INTERVAL_MS).unref();

  async function callUnchecked(
    name: string,
    input: unknown,
    callOptions: CallOptions = {},
  ): Promise<unknown> {
    const definition = getOperationByName(name);
    const parsed = parseInput(definition.input, input ?? {});
    try {
      if (!('title' in definition)) return await definition.run(context, parsed, callOptions.signal);
      return await context.jobs
        ?.run(name, definition.title, input ?? {}, callOptions)
        .finally(watcher.checkForChanges);
    } catch (error) {
      if (process.env.TOGMAL_DEBUG) console.error(error);
      throw translateStorageError(error, context.paths.bank);
    } finally {
      if ('title' in definition) sweepScratchDirectories(context.paths.scratch);
      completeErasures();
      watcher.start();
    }
  }

  return {
    call: callUnchecked as Engine['call'],
    callUnchecked,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    files: context.files,
    paths: context.paths,
    waitUntilIdle: async () => context.jobs?.waitUntilIdle(),
    async close() {
      watcher.stop();
      clearInterval(erasureTimer);
      await context.close();
      removeTemporaryPath(getScratchDirectory(context.paths.scratch));
      sweepScratchDirectories(context.paths.scratch);
    },
  };
}
