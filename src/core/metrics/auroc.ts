import { rankScores, type Ranking } from './ranking.ts';

/**
 * Cumulative counts of positives and negatives at or above each distinct score, in descending score order, after
 * a leading (0, 0).
 */
export interface ThresholdCounts {
  positives: Float64Array;
  negatives: Float64Array;
}

/**
 * `labels` are 1 for a positive and 0 for a negative; a fractional label counts as that fraction of a positive.
 * `weights` are per-row frequency weights, so that a bootstrap resample can reuse the ranking.
 */
export function countByThreshold(
  { rows, keys }: Ranking,
  labels: ArrayLike<number>,
  weights?: ArrayLike<number>,
): ThresholdCounts {
  const positives = new Float64Array(rows.length + 1);
  const negatives = new Float64Array(rows.length + 1);
  let thresholdIndex = 0;
  for (let index = 0, positiveWeight = 0, totalWeight = 0; index < rows.length; index++) {
    const weight = weights ? weights[rows[index]] : 1;
    positiveWeight += weight * labels[rows[index]];
    totalWeight += weight;
    if (index === 0 || keys[index] !== keys[index - 1]) thresholdIndex++;
    positives[thresholdIndex] = positiveWeight;
    negatives[thresholdIndex] = totalWeight - positiveWeight;
  }
  return {
    positives: positives.subarray(0, thresholdIndex + 1),
    negatives: negatives.subarray(0, thresholdIndex + 1),
  };
}

/** Returns null when a class is empty, because ranking metrics are then undefined. */
export function getClassSizes({ positives, negatives }: ThresholdCounts) {
  const sizes = { positive: positives[positives.length - 1], negative: negatives[negatives.length - 1] };
  return sizes.positive > 0 && sizes.negative > 0 ? sizes : null;
}

export function computeAurocFromCounts(counts: ThresholdCounts): number | null {
  const sizes = getClassSizes(counts);
  if (!sizes) return null;
  const { positives, negatives } = counts;
  let area = 0;
  for (let index = 1; index < positives.length; index++) {
    area += (negatives[index] - negatives[index - 1]) * (positives[index] + positives[index - 1]);
  }
  return area / (2 * sizes.positive * sizes.negative);
}

/**
 * AUROC: the probability that a positive scores above a negative, with ties counted as 0.5; null with only one
 * class.
 */
export function computeAuroc(scores: ArrayLike<number>, labels: ArrayLike<number>): number | null {
  return computeAurocFromCounts(countByThreshold(rankScores(scores), labels));
}

/** The area under the precision-recall curve, as average precision. */
export function computeAveragePrecision(counts: ThresholdCounts): number | null {
  const sizes = getClassSizes(counts);
  if (!sizes) return null;
  const { positives, negatives } = counts;
  let area = 0;
  for (let index = 1; index < positives.length; index++) {
    const addedPositives = positives[index] - positives[index - 1];
    if (addedPositives > 0)
      area += (addedPositives * positives[index]) / (positives[index] + negatives[index]);
  }
  return area / sizes.positive;
}

/** False positive rate at the highest threshold whose true positive rate is at least 95%. */
export function computeFprAt95Tpr(counts: ThresholdCounts): number | null {
  const sizes = getClassSizes(counts);
  if (!sizes) return null;
  const index = counts.positives.findIndex((truePositives) => truePositives >= 0.95 * sizes.positive);
  return counts.negatives[index] / sizes.negative;
}
