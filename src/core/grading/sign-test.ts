/** Two-sided p-value of the exact sign test, which for pass and fail grades is McNemar's exact test. */
export function computeSignTestPValue(positiveCount: number, negativeCount: number): number {
  const total = positiveCount + negativeCount;
  let logProbability = -total * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(positiveCount, negativeCount); count++) {
    tail += Math.exp(logProbability);
    logProbability += Math.log((total - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}
