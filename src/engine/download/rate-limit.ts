import { hash } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { TogmalError } from '../../shared/errors.ts';
import { replaceFileAtomically } from '../storage/replace-file.ts';

/** Caps a faulty `Retry-After` header, which would otherwise block downloads indefinitely. */
const MAX_PAUSE_MS = 24 * 3_600_000;

/** `timeMs` in the local time zone, e.g. "8 Jan, 14:05:30 CET". */
export const formatResumeTime = (timeMs: number): string =>
  new Date(timeMs).toLocaleString('en-GB', {
    day: 'numeric',
    month: 'short',
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
    timeZoneName: 'short',
  });

/** The host of `url` accepts no request before `resumeTimeMs`. */
export class RateLimitError extends TogmalError {
  constructor(url: string, resumeTimeMs: number) {
    super(
      'download-failed',
      `${new URL(url).host} is limiting requests, so the download is paused until ${formatResumeTime(resumeTimeMs)}. Try again then.`,
    );
  }
}

/** The time before which the origin of `url` must get no request. A file in `directory` shares it between processes. */
export class RateLimit {
  readonly #path: string | undefined;
  #resumeTimeMs = 0;

  constructor(url: string, directory: string | undefined) {
    this.#path =
      directory && join(directory, `retry-after-${hash('sha256', new URL(url).origin).slice(0, 16)}`);
  }

  /** In the past if there is no pause. */
  async readResumeTime(): Promise<number> {
    if (!this.#path) return this.#resumeTimeMs;
    const storedTimeMs = Date.parse(await readFile(this.#path, 'utf8').catch(() => '')) || 0;
    if (storedTimeMs > 0 && storedTimeMs <= Date.now()) await rm(this.#path, { force: true });
    return Math.max(storedTimeMs, this.#resumeTimeMs);
  }

  /** Returns the resume time, rounded up to a second. */
  async pause(durationMs: number): Promise<number> {
    this.#resumeTimeMs = Math.ceil((Date.now() + Math.min(durationMs, MAX_PAUSE_MS)) / 1000) * 1000;
    if (this.#path) {
      await mkdir(dirname(this.#path), { recursive: true });
      await replaceFileAtomically(this.#path, (temporaryPath) =>
        writeFile(temporaryPath, new Date(this.#resumeTimeMs).toISOString()),
      );
    }
    return this.#resumeTimeMs;
  }
}
