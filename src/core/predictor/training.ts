import { fitGradientBoosting, predictEnsemble } from '../estimators/gradient-boosting.ts';
import { fitRidge } from '../estimators/ridge.ts';
import type { Features } from '../features/features.ts';
import { fitScaling, type Scaling } from '../features/scaling.ts';
import { addScaled } from '../math/dot.ts';
import { groupBy, computeMeanBy } from '../math/records.ts';
import {
  type LabeledPrompts,
  type EverydayModel,
  hasOptions,
  buildEverydayRow,
  fitEverydayModel,
} from './everyday.ts';
import {
  META_FEATURE_COUNT,
  getMetaFeatureRow,
  writeTextMetaFeatures,
  type TextModel,
} from './meta-features.ts';

/**
 * The numeric form of a corpus. A sample is one variant of a question: sample indices cover every question,
 * followed by every entry of `stemOnly`, which has no options and a separate vector.
 */
export interface TrainingSet {
  features: Features;
  /** Question `q` has the rows of `features` from `firstRow[q]` up to `firstRow[q + 1]`. */
  firstRow: Int32Array;
  difficulty: Float32Array;
  /** Each question's weight in the ridge regression. */
  weight: Float32Array;
  source: Int32Array;
  stemOnly: { rows: Int32Array; vectors: Float32Array };
}

/** A source's mean is a target without noise, so it needs less shrinkage than the difference from that mean. */
const RIDGE_PENALTY = { sourceMean: 2, withinSource: 8 };
/**
 * Twice the rows that an ensemble gets from the public bank. More would exceed the CPU cache and cost time for
 * little accuracy.
 */
const MAX_TREE_ROWS = 50_000;

/** Index of the question that `sample` is a variant of. */
export function getSampleQuestion(
  { difficulty, stemOnly }: Pick<TrainingSet, 'difficulty' | 'stemOnly'>,
  sample: number,
): number {
  return sample < difficulty.length ? sample : stemOnly.rows[sample - difficulty.length];
}

/** Sample indices of `questions`: the full prompts, then the stem-only variants. */
export function listQuestionSamples(
  { difficulty, stemOnly }: Pick<TrainingSet, 'difficulty' | 'stemOnly'>,
  questions: Int32Array,
): Int32Array {
  const isIncluded = new Uint8Array(difficulty.length);
  for (const question of questions) isIncluded[question] = 1;
  const stemOnlySamples = [...stemOnly.rows.keys()]
    .filter((index) => isIncluded[stemOnly.rows[index]])
    .map((index) => difficulty.length + index);
  return Int32Array.from([...questions, ...stemOnlySamples]);
}

/**
 * Fits the ridge on the `train` questions and writes the text meta-features of `samples`, which must not belong
 * to `train`. `metaFeatures` has a row for every sample of `trainingSet` and is modified in place.
 */
export function fitTextModel(
  trainingSet: TrainingSet,
  train: Int32Array,
  samples: Int32Array,
  metaFeatures: Float32Array,
): TextModel {
  const { features, difficulty, weight, source } = trainingSet;
  const isTraining = new Uint8Array(difficulty.length);
  for (const question of train) isTraining[question] = 1;
  const rows = features.vectorRow.map((_, row) => row).filter((row) => isTraining[features.vectorRow[row]]);
  const intercept = train.reduce((sum, question) => sum + difficulty[question], 0) / (train.length || 1);

  const scaling = fitScaling(features, rows);
  const rowWeights = Float32Array.from(rows, (row) => weight[features.vectorRow[row]]);
  const sourceMeans = new Map(
    Array.from(
      groupBy(train, (question) => source[question]),
      ([index, questions]) => [index, computeMeanBy(questions, (question) => difficulty[question])],
    ),
  );
  const getSourceMean = (question: number) => sourceMeans.get(source[question]) ?? intercept;
  const fitTarget = (getTarget: (question: number) => number, penalty: number) =>
    fitRidge(
      features,
      scaling,
      rows,
      Float32Array.from(rows, (row) => getTarget(features.vectorRow[row])),
      penalty,
      rowWeights,
    );
  const sourceWeights = fitTarget(
    (question) => getSourceMean(question) - intercept,
    RIDGE_PENALTY.sourceMean,
  );
  const weights = fitTarget(
    (question) => difficulty[question] - getSourceMean(question),
    RIDGE_PENALTY.withinSource,
  );
  addScaled(weights, 0, sourceWeights, 0, weights.length, 1);
  const model = { intercept, scaling, weights, sourceWeights };
  const locateSample = createSampleLocator(trainingSet);
  for (const sample of samples)
    writeTextMetaFeatures(getMetaFeatureRow(metaFeatures, sample), model, ...locateSample(sample));
  return model;
}

/** The returned function gives a sample's features and its row in them. */
export function createSampleLocator(trainingSet: TrainingSet): (sample: number) => [Features, number] {
  const { features, firstRow, stemOnly } = trainingSet;
  const stemOnlyFeatures = {
    ...features,
    vectors: stemOnly.vectors,
    vectorRow: new Int32Array(features.vectorRow.length),
  };
  stemOnly.rows.forEach(
    (question, index) => (stemOnlyFeatures.vectorRow[firstRow[question + 1] - 1] = index),
  );
  return (sample) => {
    const question = getSampleQuestion(trainingSet, sample);
    return sample === question
      ? [features, firstRow[question]]
      : [stemOnlyFeatures, firstRow[question + 1] - 1];
  };
}

/** Above the public bank's samples without options, so only a much larger bank is subsampled. */
const MAX_GATE_ROWS = 40_000;

/** Fits the everyday model, with the `samples` that have no options as the bank's side of its gate. */
export function fitEverydayOnSamples(
  trainingSet: TrainingSet,
  samples: Int32Array,
  scaling: Scaling,
  labeled: LabeledPrompts,
): EverydayModel {
  const openEnded = Array.from(samples, createSampleLocator(trainingSet)).filter(
    (location) => !hasOptions(...location),
  );
  const stride = Math.ceil(openEnded.length / MAX_GATE_ROWS);
  const bankRows = openEnded
    .filter((_, index) => index % stride === 0)
    .map((location) => buildEverydayRow(scaling, ...location));
  return fitEverydayModel(scaling, labeled, bankRows);
}

/**
 * Fits gradient-boosted trees on the `train` samples and predicts the `test` samples. `targets` is indexed by
 * sample.
 */
export function fitTrees(
  metaFeatures: Float32Array,
  targets: Float32Array,
  train: Int32Array,
  test: Int32Array,
  seed: number,
) {
  const stride = Math.ceil(train.length / MAX_TREE_ROWS);
  const rows = train.filter((_, index) => index % stride === 0);
  const trees = fitGradientBoosting(
    metaFeatures,
    META_FEATURE_COUNT,
    rows,
    Float32Array.from(rows, (sample) => targets[sample]),
    seed,
  );
  return {
    trees,
    values: Float32Array.from(test, (sample) =>
      predictEnsemble(trees, getMetaFeatureRow(metaFeatures, sample)),
    ),
  };
}
