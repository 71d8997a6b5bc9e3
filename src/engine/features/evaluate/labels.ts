import type { Corpus } from '../../../core/datasets/corpus.ts';
import type { Prediction } from '../../../core/evaluation/prediction.ts';
import { groupBy, computeMeanBy } from '../../../core/math/records.ts';
import {
  predictFailureProbabilities,
  type IntervalRequest,
} from '../../../core/predictor/prediction-interval.ts';
import type { Predictor } from '../../../core/predictor/predictor.ts';

/** The ground-truth columns of a test set. */
export type LabeledSet = Pick<
  Corpus,
  'difficulty' | 'group' | 'sources' | 'source' | 'domains' | 'domain' | 'outcomes'
> &
  Partial<Pick<Corpus, 'kind'>>;

/** The labels of `row`, with each model's observed outcome and predicted failure probability. */
export function buildLabels(
  labeledSet: LabeledSet,
  row: number,
  predictor: Predictor,
  request: IntervalRequest,
) {
  const { models, start, model, score } = labeledSet.outcomes;
  const outcomes = Array.from(model.subarray(start[row], start[row + 1]), (modelIndex, index) => ({
    model: models[modelIndex],
    failed: 1 - score[start[row] + index],
  }));
  const answeringModels = new Set(outcomes.map(({ model }) => model));
  const panel = { ...predictor, models: predictor.models.filter(({ name }) => answeringModels.has(name)) };
  const failureProbabilities = new Map(
    predictFailureProbabilities(panel, request).map(({ name, failChance }) => [name, failChance]),
  );
  const ratedOutcomes = outcomes.filter(({ model }) => failureProbabilities.has(model));
  return {
    row,
    group: labeledSet.group[row],
    source: labeledSet.sources[labeledSet.source[row]],
    domain: labeledSet.domains[labeledSet.domain[row]],
    taskKind: labeledSet.kind?.[row] ?? '',
    difficulty: labeledSet.difficulty[row],
    failureRate:
      outcomes.length > 0 ? computeMeanBy(outcomes, ({ failed }) => failed) : labeledSet.difficulty[row],
    outcomes: {
      models: ratedOutcomes.map(({ model }) => model),
      failed: ratedOutcomes.map(({ failed }) => failed),
      chances: ratedOutcomes.map(({ model }) => failureProbabilities.get(model) ?? NaN),
    },
  } satisfies Partial<Prediction>;
}

/**
 * Fits the two reference predictors, the global mean and the per-source mean, on `train`, which must not be
 * empty. A source without training rows gets the global mean.
 */
export function fitReferencePredictors({ difficulty, source }: LabeledSet, train: Int32Array) {
  const computeMeanDifficulty = (rows: number[]) => computeMeanBy(rows, (row) => difficulty[row]);
  const constant = computeMeanDifficulty([...train]);
  const sourceMeans = new Map(
    Array.from(
      groupBy(train, (row) => source[row]),
      ([sourceIndex, rows]) => [sourceIndex, computeMeanDifficulty(rows)],
    ),
  );
  return (row: number) => ({ constant, sourceMean: sourceMeans.get(source[row]) ?? constant });
}
