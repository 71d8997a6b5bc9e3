export interface RegressionMetrics {
  /** Coefficient of determination; null when the targets have zero variance. */
  r2: number | null;
  mae: number;
  /** The mean squared error. */
  brier: number;
}

/** `weights` are per-row frequency weights. `scores` must not be empty. */
export function computeRegressionMetrics(
  scores: ArrayLike<number>,
  targets: ArrayLike<number>,
  weights?: ArrayLike<number>,
): RegressionMetrics {
  let count = 0;
  let targetSum = 0;
  let targetSumOfSquares = 0;
  let absoluteErrorSum = 0;
  let squaredErrorSum = 0;
  for (let row = 0; row < scores.length; row++) {
    const weight = weights ? weights[row] : 1;
    const error = scores[row] - targets[row];
    count += weight;
    targetSum += weight * targets[row];
    targetSumOfSquares += weight * targets[row] * targets[row];
    absoluteErrorSum += weight * Math.abs(error);
    squaredErrorSum += weight * error * error;
  }
  const variance = targetSumOfSquares / count - (targetSum / count) ** 2;
  const brier = squaredErrorSum / count;
  return { r2: variance > 1e-9 ? 1 - brier / variance : null, mae: absoluteErrorSum / count, brier };
}
