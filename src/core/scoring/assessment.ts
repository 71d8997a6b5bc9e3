import type { Explanation } from '../predictor/explain.ts';
import type { ModelChance } from '../predictor/model-chances.ts';
import type { Penalties } from './adaptive.ts';
import type { ScoringParameters } from './parameters.ts';
import type { RatedScore, Risk } from './risk.ts';
import type { Scorer } from './scorers/index.ts';
import type { TaskKindMatch } from './task-kinds.ts';

export type BankKind = 'summary' | 'full';

export interface Neighbor {
  /** The question's id in the bank; negative for a topic group of the summary. */
  id: number;
  /** The question's prompt, or a topic group's label. */
  text: string;
  source: string;
  domain: string;
  similarity: number;
  difficulty: number;
  /** True for an imported row whose `difficulty` is not derived from model outcomes. */
  isGuess: boolean;
  /** True for a row that the user imported or saved. */
  isOwn: boolean;
}

export const CONFIDENCES = ['measured', 'normal', 'low'] as const;

/**
 * `measured`: the selected model was tested on the prompt or, with none selected, enough models were. `low`: the
 * prompt is unfamiliar and too few models were tested.
 */
export type Confidence = (typeof CONFIDENCES)[number];

/** What the verdict's score rests on. */
export type VerdictBasis =
  /** Confidence is `measured`. */
  | 'measured'
  | 'calibrated'
  /** The selected model's estimated failure probability. */
  | 'model'
  /** Confidence is `low`, so the score is a best guess. */
  | 'caution';

export interface OutcomeCounts {
  /** Null, as is `failed`, for an imported rate without a model count. */
  tested: number | null;
  /** Fractional if any outcome is. */
  failed: number | null;
  failureRate: number;
}

export interface OutcomeOrigin {
  /** `marked` outcomes come with the request; `saved` ones were marked and then stored. */
  kind: 'marked' | 'saved' | 'imported' | 'public';
  /** Null for a marked outcome. */
  source: string | null;
  /** From 0 (wrong) to 1 (right). */
  score: number;
}

export interface AssessedModel extends ModelChance {
  /** Present only if the model was tested on the prompt. */
  outcomes?: OutcomeOrigin[];
}

/** Whether adaptive scoring raised the baseline's level. */
export interface Caution {
  raised: boolean;
  /** The baseline's level. */
  from: Risk;
  /** The adaptive score's level. */
  to: Risk;
  /** Null unless `raised`. */
  reason: string | null;
}

export interface Verdict {
  /** The estimated probability of failure, for the panel or the selected model. It never includes a penalty. */
  score: number;
  /** The level of `score`, but at least LOW when `unfamiliar`. */
  risk: Risk;
  low: number;
  high: number;
  confidence: Confidence;
  /** True if and only if `confidence` is `low`. */
  unfamiliar: boolean;
  basis: VerdictBasis;
  outcomes: OutcomeCounts | null;
  caution: Caution;
  /** Summary of the estimate. */
  text: string;
  /** Summary of the evidence for it. */
  reason: string;
}

export interface Assessment extends Record<Scorer, RatedScore> {
  prompt: string;
  /** True when the prompt was longer than the embedding's limit of 256 tokens. */
  truncated: boolean;
  verdict: Verdict;
  /** The prompt's percentile among held-out bank questions, from 0 to 1. */
  familiarity: number;
  adaptive: RatedScore & { penalty: number; penalties: Penalties };
  /**
   * `low` and `high` bound the prediction interval; `coverage` is the fraction of questions whose difficulty it
   * contains.
   */
  calibrated: RatedScore & { low: number; high: number; coverage: number };
  similarity: { max: number; mean: number; variance: number };
  neighbors: Neighbor[];
  /** The task kinds that the prompt resembles, with what was measured on each. */
  taskKinds: TaskKindMatch[];
  /** The domain that the user selected, otherwise the result of the neighbor vote. */
  domain: string;
  /**
   * `override` is the domain whose parameter override applied, or null; `modified` is true when the call changed
   * the preset's parameters.
   */
  preset: { name: string; override: string | null; modified: boolean };
  parameters: ScoringParameters;
  bank: BankKind;
  diagnostics: string | null;
  /**
   * The reference panel and the user's, selected and tested models (or all, on request), in descending order of
   * ability. Omitted from bulk results, as is `explanation`.
   */
  models?: AssessedModel[];
  explanation?: Explanation;
}
