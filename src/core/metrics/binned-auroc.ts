import { computeAurocFromCounts } from './auroc.ts';

const BIN_COUNT = 4096;

/**
 * Histogram approximation of AUROC for `scores` in [0, 1]: scores in the same one of `BIN_COUNT` bins are ties.
 * It needs no sort, which suits grid search over thousands of points; reported metrics use `computeAuroc`.
 */
export function computeBinnedAuroc(scores: ArrayLike<number>, labels: Uint8Array): number | null {
  const counts = new Int32Array(2 * (BIN_COUNT + 1));
  for (let row = 0; row < labels.length; row++)
    counts[2 * (((1 - scores[row]) * BIN_COUNT) | 0) + labels[row]]++;
  const positives = new Float64Array(BIN_COUNT + 2);
  const negatives = new Float64Array(BIN_COUNT + 2);
  for (let bin = 0; bin <= BIN_COUNT; bin++) {
    negatives[bin + 1] = negatives[bin] + counts[2 * bin];
    positives[bin + 1] = positives[bin] + counts[2 * bin + 1];
  }
  return computeAurocFromCounts({ positives, negatives });
}
