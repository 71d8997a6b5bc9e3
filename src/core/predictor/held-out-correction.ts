import { createRowIndices } from '../datasets/folds.ts';
import { computeRidgeContributions, fitRidge } from '../estimators/ridge.ts';
import type { Features } from '../features/features.ts';
import { computeReachWeight, predictCorrection, RIDGE_PENALTY, type Correction } from './correction.ts';

/** The leverage of a row depends almost only on this many of its nearest training rows. */
export const LEVERAGE_NEIGHBOR_COUNT = 30;

/**
 * The correction that row 0 of `features` would get from a fit that excluded it, by ridge regression's
 * leave-one-out identity: (prediction − leverage × residual) / (1 − leverage). The other rows of `features` are
 * its nearest training rows, `residual` is its training target, and `userSimilarity` is to the nearest of them.
 */
export function predictHeldOutCorrection(
  correction: Correction,
  features: Features,
  residual: number,
  userSimilarity: number,
): number {
  const { scaling } = correction;
  const rows = createRowIndices(features.vectorRow.length);
  // The leverage is the prediction at row 0 of a fit whose only nonzero target is 1 at row 0.
  const unitTargets = rows.map((row) => Number(row === 0));
  const unitWeights = fitRidge(features, scaling, rows, unitTargets, RIDGE_PENALTY);
  const { embedding, ngram } = computeRidgeContributions(unitWeights, scaling, features, 0);
  const leverage = embedding + ngram;
  const selfContribution = computeReachWeight(correction, userSimilarity) * leverage * residual;
  return (predictCorrection(correction, features, 0, userSimilarity) - selfContribution) / (1 - leverage);
}
