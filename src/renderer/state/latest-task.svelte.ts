import { untrack } from 'svelte';
import { type ErrorData, toErrorData } from '../../shared/errors.ts';
import type { JobStatus } from '../../shared/progress.ts';
import type { CallOptions } from '../../shared/protocol.ts';

export type Task<Value> = (options: Required<CallOptions>) => Value | Promise<Value>;

/**
 * Reactive state of the most recent async task. `run` aborts the previous task and discards its result. `value`
 * is retained while the next task loads, to avoid flicker.
 */
export class LatestTask<Value> {
  value: Value | undefined = $state.raw();
  error: ErrorData | undefined = $state.raw();
  progress: JobStatus | undefined = $state.raw();
  isLoading = $state(false);
  #controller: AbortController | undefined;
  #task: Task<Value> | undefined;

  /** Never rejects: resolves to undefined if `task` failed, was canceled or was superseded. */
  async run(task: Task<Value>): Promise<Value | undefined> {
    this.cancel();
    this.#task = task;
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.isLoading = true;
    this.error = undefined;
    try {
      const value = await task({
        signal,
        onProgress: (progress) => {
          if (!signal.aborted) this.progress = progress;
        },
      });
      if (!signal.aborted) return (this.value = value);
    } catch (thrown) {
      const error = toErrorData(thrown);
      if (!signal.aborted && error.code !== 'cancelled') this.error = error;
    } finally {
      if (!signal.aborted) this.#clearLoadingState();
    }
    return undefined;
  }

  retry = (): void => {
    if (this.#task) void this.run(this.#task);
  };

  cancel = (): void => {
    // Abort listeners run synchronously, and the state they read must not become a dependency of the calling
    // effect.
    untrack(() => this.#controller?.abort());
    this.#clearLoadingState();
  };

  #clearLoadingState(): void {
    this.#controller = undefined;
    this.isLoading = false;
    this.progress = undefined;
  }
}
