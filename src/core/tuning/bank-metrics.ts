import {
  computeCalibrationError,
  computeReliabilityBins,
  type ReliabilityBin,
} from '../metrics/calibration.ts';
import { computeRegressionMetrics } from '../metrics/error.ts';
import { RISK_LEVELS, getRiskIndex } from '../scoring/risk.ts';
import { OBJECTIVES, computeRaisedFractions } from './objectives.ts';
import type { SampleScores } from './sample-scorer.ts';
import type { Labels } from './sample.ts';

export const TUNING_METRIC_LABELS = {
  auroc: 'AUROC',
  r2: 'R²',
  brier: 'Brier',
  ece: 'ECE',
  outsideRaised: 'Outside prompts raised',
  easyRaised: 'Easy questions raised',
};

export type TuningMetricName = keyof typeof TUNING_METRIC_LABELS;

export const TUNING_METRIC_NAMES = Object.keys(TUNING_METRIC_LABELS) as TuningMetricName[];

/** Null where a metric is undefined. */
export type TuningMetrics = Record<TuningMetricName, number | null>;

/** Metrics of the adaptive scores of a set of questions under one set of parameters. */
export interface BankMetrics extends TuningMetrics {
  reliability: ReliabilityBin[];
  /** Fraction of the questions in each of `RISK_LEVELS`. */
  levels: number[];
}

export function computeBankMetrics(labels: Labels, scores: SampleScores): BankMetrics {
  const adaptive = scores.adaptive.subarray(0, labels.difficulty.length);
  const reliability = computeReliabilityBins(adaptive, labels.difficulty);
  const counts = RISK_LEVELS.map(() => 0);
  for (const score of adaptive) counts[getRiskIndex(score)]++;
  const { r2, brier } = computeRegressionMetrics(adaptive, labels.difficulty);
  return {
    auroc: OBJECTIVES.auroc.createEvaluator(labels, 'exact')(scores)(),
    r2,
    brier,
    ece: computeCalibrationError(reliability),
    ...computeRaisedFractions(labels, scores),
    levels: counts.map((count) => count / adaptive.length),
    reliability,
  };
}
