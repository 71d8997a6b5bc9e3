import type { Run } from './run.ts';

/** The variance of a run's labels, recovered from R² = 1 − Brier / variance; 0 where R² is undefined. */
function computeLabelVariance({ constant: { brier, r2 } }: Run): number {
  return brier === null || r2 === null ? 0 : brier / (1 - r2);
}

/**
 * True if both runs tested the same questions in the same way, so that a difference is due to their settings. A run
 * stores no digest of its questions, so they are identified by their origin, their count and their labels' moments.
 */
export function areRunsComparable(a: Run, b: Run): boolean {
  const describeTestSet = ({ kind, settings: { layer, file }, questions, hardShare }: Run) =>
    JSON.stringify([kind, layer, file, questions, hardShare]);
  return (
    describeTestSet(a) === describeTestSet(b) &&
    Math.abs(computeLabelVariance(a) - computeLabelVariance(b)) < 1e-7
  );
}
