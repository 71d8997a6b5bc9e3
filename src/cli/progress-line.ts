import type { JobStatus } from '../shared/progress.ts';

type ProgressStatus = Pick<JobStatus, 'step' | 'done' | 'total' | 'secondsLeft'>;

const LOG_INTERVAL_MS = 10_000;

/**
 * Progress on standard error: one line redrawn on a TTY; otherwise a line per step, repeated at most every
 * `LOG_INTERVAL_MS`.
 */
export class ProgressLine {
  #last: { step: string; timeMs: number } | undefined;

  show(status: ProgressStatus | undefined): void {
    const { stderr } = process;
    const last = this.#last;
    if (stderr.isTTY && last) stderr.write('\r\x1b[K');
    if (!status || status.step === 'Starting') {
      this.#last = undefined;
      return;
    }
    const timeMs = performance.now();
    if (!stderr.isTTY && last?.step === status.step && timeMs - last.timeMs < LOG_INTERVAL_MS) return;
    this.#last = { step: status.step, timeMs };
    stderr.write(
      stderr.isTTY
        ? formatProgress(status).slice(0, (stderr.columns || 80) - 1)
        : `${formatProgress(status)}\n`,
    );
  }
}

function formatProgress({ step, done, total, secondsLeft }: ProgressStatus): string {
  const percentText = done !== undefined && total ? `: ${Math.floor((100 * done) / total)}%` : '';
  if (secondsLeft === null) return step + percentText;
  return `${step}${percentText}, about ${secondsLeft < 90 ? `${secondsLeft} s` : `${Math.round(secondsLeft / 60)} min`} left`;
}
