import type { Interval } from '../metrics/bootstrap.ts';
import type { ReliabilityBin } from '../metrics/calibration.ts';
import type { BankKind } from '../scoring/assessment.ts';
import type { Settings } from '../scoring/preset.ts';
import type { Scorer } from '../scoring/scorers/index.ts';

/** Reference predictors: the mean difficulty of the training rows, overall and within the question's source. */
export const REFERENCES = ['constant', 'sourceMean'] as const;
export type Reference = (typeof REFERENCES)[number];

export const METRIC_NAMES = ['auroc', 'aupr', 'fpr95', 'r2', 'mae', 'brier', 'ece'] as const;
export type MetricName = (typeof METRIC_NAMES)[number];

/** Null where a metric is undefined, e.g. AUROC with only one class. */
export type Metrics = Record<MetricName, number | null>;

export interface MetricsWithIntervals extends Metrics {
  intervals: Record<MetricName, Interval | null>;
}

export interface Curve {
  x: number[];
  y: number[];
}

export const SLICE_KINDS = [
  'source',
  'task kind',
  'domain',
  'confidence',
  'low similarity',
  'options removed',
] as const;

/** The verdict on questions with no known outcome. `coverage` is that of its 80% range. */
export interface VerdictMetrics extends Metrics {
  coverage: number;
  meanScore: number;
  meanDifficulty: number;
}

export interface Slice extends Record<Scorer, Metrics> {
  kind: (typeof SLICE_KINDS)[number];
  name: string;
  questions: number;
  hardShare: number;
  calibrated: Metrics & { coverage: number };
  /** Absent from a run saved by release 0.1. */
  verdict?: VerdictMetrics;
}

/** AUROC against the raw outcomes of the source's models, which is independent of the Rasch fit. */
export interface WithinSourceMetrics {
  name: string;
  questions: number;
  /** Positive label: most of the models failed the question. */
  mostFailed: Record<Scorer, number | null>;
  /**
   * Positive label: a given model failed; averaged over the source's models. `chance` ranks by that model's
   * failure probability.
   */
  oneModel: Record<Scorer | 'chance', number | null>;
}

export interface Evaluation extends Record<Scorer | Reference, MetricsWithIntervals> {
  questions: number;
  hardShare: number;
  unfamiliarShare: number;
  /** Absent from a run saved by release 0.1. */
  verdict?: VerdictMetrics;
  /** `coverage` and `width` describe the 80% prediction interval. */
  calibrated: MetricsWithIntervals & { coverage: number; width: number };
  differences: ({ of: Scorer; minus: Scorer } & MetricsWithIntervals)[];
  plots: Record<Scorer, { roc: Curve; precisionRecall: Curve; reliability: ReliabilityBin[] }>;
  /** Mean absolute error, binned by nearest-neighbor similarity. */
  bySimilarity: ({ bin: number; low: number; high: number; count: number } & Record<Scorer, number>)[];
  slices: Slice[];
  /** Means of `mostFailed` over sources; `weightedMean` weights each source by its question count. */
  insideSources: { sources: WithinSourceMetrics[] } & Record<
    'mean' | 'weightedMean',
    Record<Scorer, number | null>
  >;
  /** Per-model failure probabilities against observed outcomes, pooled over all outcomes. */
  modelChances: { outcomes: number; auroc: number | null; ece: number | null };
}

export const RUN_KINDS = ['folds', 'source', 'file'] as const;

export interface Run extends Evaluation {
  id: string;
  /** An ISO 8601 time. */
  at: string;
  kind: (typeof RUN_KINDS)[number];
  settings: Settings & {
    bank: BankKind;
    preset: string;
    layer: 'public' | 'own';
    /** Fold count; 0 when `kind` is "file". */
    folds: number;
    seed: number;
    file: string | null;
  };
  /** Number of file rows excluded because they were already in the bank. */
  leftOut: number;
  /** Caveats for interpreting the metrics. */
  notes: string[];
}

/** For each scorer, the fraction of prompts in each of the five risk levels. */
export type LevelFractions = Record<Scorer | 'verdict', number[]>;

export interface OodRun {
  at: string;
  bank: BankKind;
  preset: string;
  /** In-distribution reference (held-out bank questions); null for the summary, which has none. */
  inside: { flagged: number; levels: LevelFractions } | null;
  meanAuroc: number;
  sets: {
    name: string;
    title: string;
    kind: string;
    prompts: number;
    /** AUROC of familiarity for separating this set from held-out bank questions. */
    auroc: number;
    /** Fraction of the prompts that are unfamiliar. */
    flagged: number;
    levels: LevelFractions;
  }[];
}
