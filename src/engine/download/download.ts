import { setTimeout as sleep } from 'node:timers/promises';
import { getErrorMessage, TogmalError } from '../../shared/errors.ts';
import { type Checksum, matchesChecksum } from './checksum.ts';
import { RateLimit, RateLimitError } from './rate-limit.ts';

export interface DownloadOptions extends Checksum {
  /** Called with the number of bytes received so far, which restarts at 0 on a retry. */
  onBytes?: (receivedBytes: number) => void;
  /** Timeout for the response headers and between body chunks, in milliseconds. */
  stallMs?: number;
  /** Delay before the first retry, in milliseconds; it doubles with each retry (exponential backoff). */
  retryMs?: number;
  /** Directory in which a server's `Retry-After` is stored, so that later calls and processes obey it too. */
  rateLimitDirectory?: string;
  /** Called before waiting for a `Retry-After` of at most `MAX_WAIT_MS`. */
  onPause?: (resumeTimeMs: number) => void;
}

const MAX_ATTEMPTS = 4;
/** A longer pause throws `RateLimitError` instead of waiting. */
const MAX_WAIT_MS = 61_000;
/** The pause after an HTTP 429 that has no `Retry-After`. GitHub asks for at least a minute. */
const DEFAULT_PAUSE_MS = 60_000;

/** An HTTP error status, a truncated body or a checksum mismatch. A permanent error is not retried. */
class DownloadError extends Error {
  readonly isPermanent: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(message: string, isPermanent: boolean, retryAfterMs?: number) {
    super(message);
    this.isPermanent = isPermanent;
    this.retryAfterMs = retryAfterMs;
  }
}

/** The `Retry-After` header is either a number of seconds or an HTTP date. */
export function parseRetryAfterMs(retryAfter: string | null): number | undefined {
  if (!retryAfter) return undefined;
  const delayMs = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(delayMs) ? undefined : Math.max(0, delayMs);
}

async function attemptDownload(url: string, options: DownloadOptions): Promise<Buffer> {
  const { bytes, onBytes, stallMs = 30_000 } = options;
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: stallMs, bodyTimeout: stallMs });
  try {
    const { ok, status, statusText, headers, body } = await fetch(url, { dispatcher });
    if (!ok) {
      const isPermanent = status !== 429 && status < 500;
      throw new DownloadError(
        `the server returned HTTP ${status} ${statusText}`,
        isPermanent,
        parseRetryAfterMs(headers.get('retry-after')) ?? (status === 429 ? DEFAULT_PAUSE_MS : undefined),
      );
    }
    const chunks: Uint8Array[] = [];
    let receivedBytes = 0;
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      receivedBytes += chunk.length;
      if (receivedBytes > bytes) break;
      onBytes?.(receivedBytes);
    }
    if (receivedBytes < bytes)
      throw new DownloadError(`the response ended after ${receivedBytes} of ${bytes} bytes`, false);
    const content = Buffer.concat(chunks);
    if (!matchesChecksum(content, options))
      throw new DownloadError(`its SHA-256 checksum does not match ${options.sha256}`, true);
    return content;
  } finally {
    await dispatcher.destroy();
  }
}

/** `fetch` errors say only "fetch failed" or "terminated"; the underlying error is in `cause`. */
function getRootCauseMessage(error: unknown): string {
  return error instanceof Error && error.cause
    ? getRootCauseMessage(error.cause)
    : getErrorMessage(error) || 'no connection';
}

/**
 * Downloads `url` and verifies its checksum, in up to `MAX_ATTEMPTS` attempts. Honors the proxy environment
 * variables.
 */
export async function downloadFile(url: string, options: DownloadOptions): Promise<Buffer> {
  if (!URL.canParse(url)) throw new TogmalError('download-failed', `Could not download ${url}: invalid URL.`);
  const rateLimit = new RateLimit(url, options.rateLimitDirectory);
  for (let attemptCount = 1; ; attemptCount++) {
    await waitForRateLimit(url, rateLimit, options);
    try {
      return await attemptDownload(url, options);
    } catch (error) {
      const { isPermanent = false, retryAfterMs = undefined } = error instanceof DownloadError ? error : {};
      if (!isPermanent && retryAfterMs !== undefined) {
        const resumeTimeMs = await rateLimit.pause(retryAfterMs);
        if (attemptCount === MAX_ATTEMPTS) throw new RateLimitError(url, resumeTimeMs);
      } else if (isPermanent || attemptCount === MAX_ATTEMPTS) {
        throw new TogmalError(
          'download-failed',
          `Could not download ${url}: ${getRootCauseMessage(error)}.`,
          {
            cause: error,
          },
        );
      } else {
        await sleep((options.retryMs ?? 500) * 2 ** (attemptCount - 1));
      }
    }
  }
}

async function waitForRateLimit(
  url: string,
  rateLimit: RateLimit,
  { onPause }: DownloadOptions,
): Promise<void> {
  for (;;) {
    const resumeTimeMs = await rateLimit.readResumeTime();
    const remainingMs = resumeTimeMs - Date.now();
    if (remainingMs <= 0) return;
    if (remainingMs > MAX_WAIT_MS) throw new RateLimitError(url, resumeTimeMs);
    onPause?.(resumeTimeMs);
    await sleep(remainingMs);
  }
}
