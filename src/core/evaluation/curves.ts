import { getClassSizes, type ThresholdCounts } from '../metrics/auroc.ts';
import type { Curve } from './run.ts';

const MAX_POINTS = 200;

/**
 * The ROC and precision-recall curves, downsampled to `MAX_GRID_POINTS` steps for plotting; empty if a class has no
 * rows.
 */
export function computeClassifierCurves(counts: ThresholdCounts): { roc: Curve; precisionRecall: Curve } {
  const sizes = getClassSizes(counts);
  if (!sizes) return { roc: { x: [], y: [] }, precisionRecall: { x: [], y: [] } };
  const { positives, negatives } = counts;
  const stepCount = Math.min(MAX_POINTS, positives.length - 1);
  const thresholdIndices = Array.from({ length: stepCount + 1 }, (_, step) =>
    Math.round((step * (positives.length - 1)) / stepCount),
  );
  const recall = thresholdIndices.map((index) => positives[index] / sizes.positive);
  return {
    roc: { x: thresholdIndices.map((index) => negatives[index] / sizes.negative), y: recall },
    // Precision is undefined at the first threshold, which has no predicted positives.
    precisionRecall: {
      x: recall.slice(1),
      y: thresholdIndices.slice(1).map((index) => positives[index] / (positives[index] + negatives[index])),
    },
  };
}
