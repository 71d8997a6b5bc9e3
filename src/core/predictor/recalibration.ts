import { computePercentileRank, computeQuantile } from '../math/quantile.ts';
import { splitEqualFrequencyBins, computeMeanScore } from './residual-bins.ts';

/**
 * Monotonic piecewise-linear calibration: maps `raw[i]`, the mean out-of-fold score of bin `i`, to
 * `difficulty[i]`.
 */
export interface Recalibration {
  raw: Float32Array;
  difficulty: Float32Array;
}

/** Smaller bins would add more variance than the bias they remove. */
const MIN_BIN_SIZE = 1000;
/** The raw score is unbounded; values this far below 0 or above 1 map to 0 or 1. */
const RAW_SCORE_MARGIN = 0.2;

export function fitRecalibration(heldOut: { score: number; difficulty: number }[]): Recalibration {
  const bins = splitEqualFrequencyBins(heldOut, MIN_BIN_SIZE);
  if (bins.length < 5) return { raw: Float32Array.of(0, 1), difficulty: Float32Array.of(0, 1) };
  const means = bins.map((bin) => bin.reduce((sum, { difficulty }) => sum + difficulty, 0) / bin.length);
  return {
    raw: Float32Array.of(-RAW_SCORE_MARGIN, ...bins.map(computeMeanScore), 1 + RAW_SCORE_MARGIN).sort(),
    // Sorting enforces monotonicity without the flat segments of isotonic regression, which would create tied
    // scores.
    difficulty: Float32Array.of(0, ...means, 1).sort(),
  };
}

export const recalibrateScore = ({ raw, difficulty }: Recalibration, score: number): number =>
  computeQuantile(difficulty, computePercentileRank(raw, score));
