import { getCalibrationBin } from '../metrics/calibration.ts';
import { summarizeNeighborhood } from '../scoring/adaptive.ts';
import { resolveDomainParameters, type Settings } from '../scoring/preset.ts';
import { computeAllScores, type Scorer } from '../scoring/scorers/index.ts';
import type { ScorerInput } from '../scoring/scorers/scorer.ts';
import { getConfidence } from '../scoring/verdict.ts';
import type { Reference, Slice } from './run.ts';

/** The fields that a run stores for each test question. */
export interface ScoredQuestion extends Record<Scorer, number> {
  /**
   * True for the additional stem-only test of a multiple-choice question, which counts only in the "options
   * removed" slice.
   */
  optionsRemoved: boolean;
  source: string;
  domain: string;
  /** Empty where the question has none: a user's row, or a run saved by release 0.1. */
  taskKind: string;
  difficulty: number;
  low: number;
  high: number;
  familiarity: number;
  bestSimilarity: number;
}

/** Out-of-sample scores of a question, with its observed outcomes. */
export interface Prediction extends ScoredQuestion, Record<Reference, number> {
  /** Row index in the test set. */
  row: number;
  group: number;
  /** Fraction of the models that answered the question that failed it. */
  failureRate: number;
  /** Parallel arrays with one entry per model, which use half the memory of an array of objects. */
  outcomes: { models: string[]; failed: number[]; chances: number[] };
}

/** Computes every scorer's score under `settings`. `domain` is the result of the neighbor vote. */
export function scoreWithSettings(
  settings: Settings,
  domain: string,
  input: Omit<ScorerInput, 'neighborhood' | 'parameters'>,
) {
  const parameters = resolveDomainParameters(settings, domain);
  const neighborhood = summarizeNeighborhood(input.nearest, parameters.k);
  return {
    ...computeAllScores({ ...input, neighborhood, parameters }),
    familiarity: input.familiarity,
    bestSimilarity: neighborhood.max,
  };
}

export const LOW_SIMILARITY_THRESHOLD = 0.6;
export const SIMILARITY_BIN_COUNT = 10;

export const getSimilarityBin = ({ bestSimilarity }: ScoredQuestion): number =>
  Math.min(SIMILARITY_BIN_COUNT - 1, Math.floor(bestSimilarity * SIMILARITY_BIN_COUNT));

/** The slices that partition a run, each with the name of a question's part. */
export const SLICE_NAME_GETTERS = {
  source: ({ source }) => source,
  'task kind': ({ taskKind }) => taskKind,
  domain: ({ domain }) => domain,
  confidence: ({ familiarity }) => getConfidence({ familiarity, model: null, outcomes: null }),
} satisfies Record<string, (question: ScoredQuestion) => string>;

/** A subset of a run's questions. */
export type Selection =
  | { kind: 'all' }
  | { kind: Slice['kind']; name: string }
  | { kind: 'reliability'; bin: number }
  | { kind: 'similarity'; bin: number };

/** For a reliability `selection`, the score of `scorer` determines the bin. */
export function isSelected(question: ScoredQuestion, selection: Selection, scorer: Scorer): boolean {
  if (question.optionsRemoved) return selection.kind === 'options removed';
  switch (selection.kind) {
    case 'all':
      return true;
    case 'source':
    case 'task kind':
    case 'domain':
    case 'confidence':
      return SLICE_NAME_GETTERS[selection.kind](question) === selection.name;
    case 'low similarity':
      return question.bestSimilarity < LOW_SIMILARITY_THRESHOLD;
    case 'options removed':
      return false;
    case 'reliability':
      return getCalibrationBin(Math.fround(question[scorer])) === selection.bin;
    case 'similarity':
      return getSimilarityBin(question) === selection.bin;
  }
}
