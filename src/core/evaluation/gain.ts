import { computeAuroc } from '../metrics/auroc.ts';
import { computeRegressionMetrics } from '../metrics/error.ts';
import { HARD_THRESHOLD } from '../prompts/question.ts';

export interface Accuracy {
  /** Mean of score minus difficulty; negative when difficulty is underestimated. */
  bias: number;
  mae: number;
  r2: number | null;
  auroc: number | null;
}

/**
 * Accuracy of the calibrated score on imported questions: `before` without training on them, `after`
 * cross-validated on them.
 */
export interface AccuracyGain {
  questions: number;
  before: Accuracy;
  after: Accuracy;
}

export function computeAccuracy(scores: number[], difficulty: number[]): Accuracy {
  const { mae, r2 } = computeRegressionMetrics(scores, difficulty);
  return {
    bias: scores.reduce((sum, score, index) => sum + score - difficulty[index], 0) / scores.length,
    mae,
    r2,
    auroc: computeAuroc(
      scores,
      difficulty.map((value) => Number(value > HARD_THRESHOLD)),
    ),
  };
}
