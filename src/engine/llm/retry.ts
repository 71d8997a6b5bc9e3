import { setTimeout as sleep } from 'node:timers/promises';
import { getSystemErrorCode } from '../storage/errors.ts';
import { HttpStatusError } from './server-error.ts';

export interface RequestOptions {
  /** The longest wait for the next piece of text, and the longest total wait for a loading or rate-limited server. */
  timeoutMs: number;
  signal?: AbortSignal;
  /** Called before each wait for a retry, with its cause. */
  onWait?: (cause: string) => void;
}

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 10_000;
const MAX_SERVER_ERROR_RETRIES = 2;
const WAIT_CAUSES: Record<number, string> = { 429: 'is rate-limited', 503: 'is loading or busy' };

/** The server closed the connection, as it may do with an idle one that a request then reuses. */
export const isConnectionLost = (error: unknown): boolean =>
  /^(?:UND_ERR_SOCKET|ECONNRESET|EPIPE)$/.test(getSystemErrorCode(error));

export const isBusyStatus = (error: unknown): boolean =>
  error instanceof HttpStatusError && error.status in WAIT_CAUSES;

/**
 * Retries `send` with exponential backoff: on 429 and 503 for up to `timeoutMs`, honoring `Retry-After`, and twice
 * on another 5xx status or a lost connection.
 */
export async function retryRequest<Result>(
  send: () => Promise<Result>,
  { timeoutMs, signal, onWait }: RequestOptions,
): Promise<Result> {
  const deadline = performance.now() + timeoutMs;
  for (let attempt = 0, serverErrorCount = 0; ; attempt++) {
    try {
      return await send();
    } catch (error) {
      const { status = 0, retryAfterMs = 0 } = error instanceof HttpStatusError ? error : {};
      const delayMs = Math.max(retryAfterMs, Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** attempt));
      const isRetryable =
        isBusyStatus(error) ||
        ((status >= 500 || isConnectionLost(error)) && ++serverErrorCount <= MAX_SERVER_ERROR_RETRIES);
      if (!isRetryable || performance.now() + delayMs > deadline) throw error;
      onWait?.(WAIT_CAUSES[status] ?? 'had an error');
      await sleep(delayMs, undefined, { signal });
    }
  }
}
