import { computeAurocFromCounts, countByThreshold } from '../metrics/auroc.ts';
import { computeBinnedAuroc } from '../metrics/binned-auroc.ts';
import { computeCalibrationError, computeReliabilityBins } from '../metrics/calibration.ts';
import { computeRegressionMetrics } from '../metrics/error.ts';
import { rankScores } from '../metrics/ranking.ts';
import { HARD_THRESHOLD } from '../prompts/question.ts';
import { getRiskIndex } from '../scoring/risk.ts';
import { groupIndicesByValue, gatherScores, type SampleScores } from './sample-scorer.ts';
import type { Labels } from './sample.ts';

/** A metric of fixed scores under per-row frequency `weights`; null where it is undefined. */
type WeightedMetric = (weights?: Float32Array) => number | null;

/**
 * "approximate" uses binned AUROC, for model selection; "exact" is for reporting. Only exact AUROC supports
 * weights.
 */
type Precision = 'approximate' | 'exact';

interface Objective {
  label: string;
  help: string;
  isHigherBetter: boolean;
  /** Curried, so that labels are prepared once per grid, and scores are sorted once for all resamples. */
  createEvaluator(labels: Labels, precision: Precision): (scores: SampleScores) => WeightedMetric;
}

/** Sources with fewer questions are excluded, because they would only add noise to the mean over sources. */
export const MIN_SOURCE_QUESTIONS = 20;

function createAurocMetric(scores: Float64Array, labels: Uint8Array, precision: Precision): WeightedMetric {
  if (precision === 'approximate') return () => computeBinnedAuroc(scores, labels);
  const ranking = rankScores(scores.subarray(0, labels.length));
  return (weights) => computeAurocFromCounts(countByThreshold(ranking, labels, weights));
}

/** The mean of the metrics of `subsets`; each receives the weights at its `indices`. */
export function averageMetrics(
  subsets: { indices: Int32Array; computeMetric: WeightedMetric }[],
): WeightedMetric {
  return (weights) =>
    computeNullableMean(
      subsets.map(({ indices, computeMetric }) => {
        if (!weights) return computeMetric();
        const subsetWeights = new Float32Array(indices.length);
        for (let index = 0; index < indices.length; index++) subsetWeights[index] = weights[indices[index]];
        return computeMetric(subsetWeights);
      }),
    );
}

function createErrorEvaluator(
  computeMetric: (scores: Float64Array, targets: Float32Array, weights?: Float32Array) => number,
): Objective['createEvaluator'] {
  return ({ difficulty }) =>
    ({ adaptive }) =>
    (weights) => {
      const error = computeMetric(adaptive.subarray(0, difficulty.length), difficulty, weights);
      return difficulty.length === 0 || Number.isNaN(error) ? null : error;
    };
}

/** Fractions of the OOD prompts, and of the questions of MINIMAL difficulty, whose risk level the penalties raise. */
export function computeRaisedFractions(
  { difficulty }: Labels,
  { baseline, adaptive }: SampleScores,
  weights?: Float32Array,
) {
  const computeRaisedFraction = (from: number, to: number) => {
    let totalWeight = 0;
    let raisedWeight = 0;
    for (let index = from; index < to; index++) {
      if (index < difficulty.length && getRiskIndex(difficulty[index]) > 0) continue;
      const weight = weights ? weights[index] : 1;
      totalWeight += weight;
      if (getRiskIndex(adaptive[index]) > getRiskIndex(baseline[index])) raisedWeight += weight;
    }
    return totalWeight > 0 ? raisedWeight / totalWeight : null;
  };
  return {
    outsideRaised: computeRaisedFraction(difficulty.length, adaptive.length),
    easyRaised: computeRaisedFraction(0, difficulty.length),
  };
}

export type ObjectiveName = 'auroc' | 'brier' | 'ece' | 'sources' | 'caution';

export const OBJECTIVES: Record<ObjectiveName, Objective> = {
  auroc: {
    label: 'AUROC',
    help: 'How well the score ranks hard questions above the others',
    isHigherBetter: true,
    createEvaluator({ difficulty }, precision) {
      const isHard = new Uint8Array(difficulty.length).map((_, index) =>
        Number(difficulty[index] > HARD_THRESHOLD),
      );
      return ({ adaptive }) => createAurocMetric(adaptive, isHard, precision);
    },
  },
  brier: {
    label: 'Brier',
    help: 'The mean squared gap between score and difficulty',
    isHigherBetter: false,
    createEvaluator: createErrorEvaluator((...input) => computeRegressionMetrics(...input).brier),
  },
  ece: {
    label: 'ECE',
    help: 'How far the scores are from meaning what they say',
    isHigherBetter: false,
    createEvaluator: createErrorEvaluator((...input) =>
      computeCalibrationError(computeReliabilityBins(...input)),
    ),
  },
  sources: {
    label: 'AUROC on a source left out',
    help: 'The mean AUROC within a source when all neighbours come from other sources',
    isHigherBetter: true,
    createEvaluator({ source, mostFailed }, precision) {
      const sources = groupIndicesByValue(
        source,
        source.reduce((sourceCount, sourceIndex) => Math.max(sourceCount, sourceIndex + 1), 0),
      )
        .filter((indices) => indices.length >= MIN_SOURCE_QUESTIONS)
        .map((indices) => ({ indices, labels: Uint8Array.from(indices, (index) => mostFailed[index]) }));
      return (scores) =>
        averageMetrics(
          sources.map(({ indices, labels }) => ({
            indices,
            computeMetric: createAurocMetric(gatherScores(scores, indices).adaptive, labels, precision),
          })),
        );
    },
  },
  caution: {
    label: 'Caution',
    help: 'The share of outside prompts raised a level, less the share of easy questions raised',
    isHigherBetter: true,
    createEvaluator: (labels) => (scores) => (weights) => {
      const { outsideRaised: oodRaised, easyRaised } = computeRaisedFractions(labels, scores, weights);
      return oodRaised === null || easyRaised === null ? null : oodRaised - easyRaised;
    },
  },
};

export const OBJECTIVE_NAMES = Object.keys(OBJECTIVES) as ObjectiveName[];

/** Mean of the non-null `values`; null if there are none. */
export function computeNullableMean(values: readonly (number | null)[]): number | null {
  const defined = values.filter((value) => value !== null);
  return defined.length === 0 ? null : defined.reduce((sum, value) => sum + value) / defined.length;
}

/** Negates a `value` or difference of a lower-is-better `objective`, so that higher is always better. */
export const toUtility = (objective: ObjectiveName, value: number): number =>
  OBJECTIVES[objective].isHigherBetter ? value : -value;

/** Index of the best of `values`, the first on a tie; null if all are null. */
export function findBestIndex(objective: ObjectiveName, values: readonly (number | null)[]): number | null {
  let bestIndex: number | null = null;
  let bestUtility = -Infinity;
  for (const [index, value] of values.entries()) {
    if (value !== null && toUtility(objective, value) > bestUtility)
      [bestIndex, bestUtility] = [index, toUtility(objective, value)];
  }
  return bestIndex;
}
