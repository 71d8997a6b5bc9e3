import { DIMENSIONS, getVector } from '../datasets/corpus.ts';
import { type SparseRow, fitLogistic, predictLogistic } from '../estimators/logistic.ts';
import type { Features, TextFeatures } from '../features/features.ts';
import { NGRAM_BLOCKS } from '../features/ngrams.ts';
import { type Scaling, standardizeSurfaceFeature } from '../features/scaling.ts';
import { OPTION_COUNT_INDEX, SURFACE_FEATURE_COUNT } from '../features/surface-features.ts';

// Benchmarks leave out both the trivial and the impossible. A mixture of experts covers them: a gate gives the
// probability that a prompt is an everyday one, and a second regression, fitted on model-labelled prompts, scores it.

/** The weights of two logistic regressions over `buildEverydayRow`. */
export interface EverydayModel {
  gate: Float32Array;
  difficulty: Float32Array;
}

/** Model-labelled prompts: training rows only, never neighbors, outcomes or test rows. */
export interface LabeledPrompts {
  features: Features;
  difficulty: Float32Array;
}

const HASHED_COLUMN_COUNT = 2 ** 16;
/** The word n-grams and the token-shape trigrams of the stem. */
const BLOCKS = [0, 3];
const SURFACE_SCALE = 1;
const DENSE_COLUMN_COUNT = DIMENSIONS + OPTION_COUNT_INDEX + 1;
/** Against 1 for a bank question: people's prompts are everyday ones far more often than the bank's sizes imply. */
const EVERYDAY_CLASS_WEIGHT = 3;

export const toEverydayColumn = (ngramColumn: number): number => ngramColumn % HASHED_COLUMN_COUNT;

/** The prompt's n-grams, each block scaled to unit length; then its embedding, surface features and an intercept. */
export function buildEverydayRow(scaling: Scaling, features: Features, row: number): SparseRow {
  const spans = BLOCKS.map((block) => row * NGRAM_BLOCKS.length + block).map((segment) =>
    features.columns.subarray(features.start[segment], features.start[segment + 1]),
  );
  const length = spans.reduce((sum, span) => sum + span.length, DENSE_COLUMN_COUNT);
  const [columns, values] = [new Int32Array(length), new Float32Array(length)];
  values.set(getVector(features.vectors, features.vectorRow[row]));
  for (let index = 0; index < OPTION_COUNT_INDEX; index++)
    values[DIMENSIONS + index] = SURFACE_SCALE * standardizeSurfaceFeature(scaling, features, row, index);
  values[DENSE_COLUMN_COUNT - 1] = 1;
  let offset = 0;
  for (; offset < DENSE_COLUMN_COUNT; offset++) columns[offset] = HASHED_COLUMN_COUNT + offset;
  for (const span of spans) {
    values.fill(1 / Math.sqrt(span.length), offset, offset + span.length);
    for (const column of span) columns[offset++] = toEverydayColumn(column);
  }
  return { columns, values };
}

/** A multiple-choice prompt is always scored as a benchmark question. */
export const hasOptions = ({ surface }: TextFeatures, row: number): boolean =>
  surface[row * SURFACE_FEATURE_COUNT + OPTION_COUNT_INDEX] > 0;

/** `bankRows` are the gate's negative examples. */
export function fitEverydayModel(
  scaling: Scaling,
  labeled: LabeledPrompts,
  bankRows: SparseRow[],
): EverydayModel {
  const examples = Array.from(labeled.difficulty, (target, row) => ({
    row: buildEverydayRow(scaling, labeled.features, row),
    target,
    weight: 1,
  }));
  const columnCount = HASHED_COLUMN_COUNT + DENSE_COLUMN_COUNT;
  return {
    difficulty: fitLogistic(examples, columnCount),
    gate: fitLogistic(
      [
        ...examples.map(({ row }) => ({ row, target: 1, weight: EVERYDAY_CLASS_WEIGHT })),
        ...bankRows.map((row) => ({ row, target: 0, weight: 1 })),
      ],
      columnCount,
    ),
  };
}

export interface EverydayPrediction {
  /** The gate's probability, which is this score's weight in the mixture. */
  weight: number;
  score: number;
}

export function predictEveryday(
  { everyday, scaling }: { everyday?: EverydayModel; scaling: Scaling },
  features: Features,
  row: number,
): EverydayPrediction {
  if (!everyday || hasOptions(features, row)) return { weight: 0, score: 0 };
  const designRow = buildEverydayRow(scaling, features, row);
  return {
    weight: predictLogistic(everyday.gate, designRow),
    score: predictLogistic(everyday.difficulty, designRow),
  };
}
