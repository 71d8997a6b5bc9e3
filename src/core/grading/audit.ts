// Estimates a file's failure rate from a graded sample.
import { normalizeLogWeights } from '../irt/quadrature.ts';
import type { Random } from '../math/random.ts';
import { computeLogit, fitBayesianLogistic, predictDenseLogistic } from './bayesian-logistic.ts';

/**
 * Systematic sampling from the rows sorted by `predicted`: every row has the same inclusion probability, so the
 * sample's mean is unbiased, and the sample spans the predictions. Returns ascending row indices.
 */
export function selectAuditSample(
  predicted: readonly number[],
  sampleSize: number,
  random: Random,
): number[] {
  const rows = [...predicted.keys()];
  if (sampleSize >= rows.length) return rows;
  // Random tie-breaking keeps a periodic file from aligning with the sampling interval.
  const tieBreakers = rows.map(() => random());
  rows.sort((a, b) => predicted[a] - predicted[b] || tieBreakers[a] - tieBreakers[b]);
  const offset = random();
  return Array.from(
    { length: sampleSize },
    (_, index) => rows[Math.floor(((index + offset) * rows.length) / sampleSize)],
  ).sort((a, b) => a - b);
}

export interface AuditCounts {
  rowCount: number;
  passed: number;
  failed: number;
  /** Sampled rows that have no grade yet. */
  ungraded: number;
}

export interface RateEstimate {
  rate: number;
  low: number;
  high: number;
}

/** A quantile of the file's failure count: the beta-binomial posterior of the unsampled rows, with a uniform prior. */
function findFailureCountQuantile(
  rowCount: number,
  passed: number,
  failed: number,
  fraction: number,
): number {
  const remaining = rowCount - passed - failed;
  const logWeights = new Float64Array(remaining + 1);
  for (let count = 0; count < remaining; count++) {
    const ratio = ((remaining - count) * (count + failed + 1)) / ((count + 1) * (remaining - count + passed));
    logWeights[count + 1] = logWeights[count] + Math.log(ratio);
  }
  let cumulative = 0;
  return failed + normalizeLogWeights(logWeights).findIndex((weight) => (cumulative += weight) >= fraction);
}

/**
 * The file's failure rate, or null with no graded row. Ungraded rows may not be missing at random, so `low`
 * counts them as passes and `high` as failures.
 */
export function estimateFailureRate(
  { rowCount, passed, failed, ungraded }: AuditCounts,
  coverage: number,
): RateEstimate | null {
  if (passed + failed === 0) return null;
  const rate = failed / (passed + failed);
  const low = findFailureCountQuantile(rowCount, passed + ungraded, failed, (1 - coverage) / 2) / rowCount;
  const high = findFailureCountQuantile(rowCount, passed, failed + ungraded, (1 + coverage) / 2) / rowCount;
  return { rate, low: Math.min(low, rate), high: Math.max(high, rate) };
}

/** The intercept is nearly free; the slope is shrunk toward trusting the predictions' order in part. */
const RECALIBRATION_PRIOR = [
  { mean: 0, sd: 2 },
  { mean: 0.7, sd: 0.4 },
];

/** Platt scaling on the graded sample. Returns the map from a row's predicted score to its corrected score. */
export function fitScoreCorrection(
  sample: readonly { predicted: number; failed: number }[],
): (predicted: number) => number {
  const toFeatures = (predicted: number) => [1, computeLogit(predicted)];
  const coefficients = fitBayesianLogistic(
    sample.map(({ predicted, failed }) => ({ features: toFeatures(predicted), label: failed })),
    RECALIBRATION_PRIOR,
  );
  return (predicted) => predictDenseLogistic(coefficients, toFeatures(predicted));
}
