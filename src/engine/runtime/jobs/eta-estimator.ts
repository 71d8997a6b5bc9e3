import type { Progress } from '../../../shared/progress.ts';

const MIN_ELAPSED_MS = 1500;

/**
 * Estimates a step's remaining time from its rate since its first progress report, so that work completed before
 * a resume does not inflate the rate.
 */
export class EtaEstimator {
  #firstSample: { step: string; done: number; timeMs: number } | undefined;

  /** Remaining time in whole seconds, or null if the step is indeterminate or has too little data. */
  estimateSecondsLeft({ step, done, total }: Progress, nowMs: number): number | null {
    if (done === undefined || total === undefined) return null;
    if (this.#firstSample?.step !== step || done < this.#firstSample.done)
      this.#firstSample = { step, done, timeMs: nowMs };
    const [elapsedMs, completedUnits] = [nowMs - this.#firstSample.timeMs, done - this.#firstSample.done];
    return elapsedMs < MIN_ELAPSED_MS || completedUnits <= 0
      ? null
      : Math.ceil(((total - done) * elapsedMs) / completedUnits / 1000);
  }
}
