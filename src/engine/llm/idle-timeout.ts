import type { RequestOptions } from './retry.ts';

export class IdleTimeoutError extends Error {}

/** A signal that aborts with `signal`, or after `timeoutMs` without a `refresh`. */
export function startTimeout({ timeoutMs, signal }: RequestOptions) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(new IdleTimeoutError()), timeoutMs);
  const clear = () => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  };
  const abort = () => {
    clear();
    controller.abort();
  };
  // `AbortSignal.any` would keep a reference to every request in the long-lived `signal`.
  if (signal?.aborted) abort();
  else signal?.addEventListener('abort', abort);
  return { signal: controller.signal, refresh: () => timer.refresh(), clear, abort };
}
