import type { Corpus } from '../../core/datasets/corpus.ts';
import { type Fold, splitSourcesIntoFolds } from '../../core/datasets/folds.ts';
import { shuffleInPlace, createSeededRandom } from '../../core/math/random.ts';
import { groupBy } from '../../core/math/records.ts';
import { computeFamiliarity } from '../../core/predictor/familiarity.ts';
import {
  PREDICTOR_NEIGHBOR_COUNT,
  META_FEATURE_COUNT,
  writeNeighborMetaFeatures,
  getMetaFeatureRow,
} from '../../core/predictor/meta-features.ts';
import { type Predictor, predictFromMetaFeatures } from '../../core/predictor/predictor.ts';
import { predictResidualScale } from '../../core/predictor/residual-scale.ts';
import { type TrainingSet, createSampleLocator } from '../../core/predictor/training.ts';
import { type NormalizedError, normalizeError } from '../../core/predictor/widening.ts';
import { createSharedFloat32Array } from '../runtime/shared-arrays.ts';
import { computeNeighborLists } from '../vector-index/neighbor-lists.ts';
import { type NeighborsWithDomain, gatherSampleVectors, readNeighborList } from './neighbor-lookup.ts';
import type { RunTask } from './workers/pool.ts';

// Simulates a kind of task that the bank lacks, inside one training fold.

/** Returns the neighbors of `samples` among the questions `allowedRows`, in the order of `samples`. */
export type RestrictedSearch = (
  samples: Int32Array,
  allowedRows: Int32Array,
) => Promise<NeighborsWithDomain[]>;

const SOURCE_FOLD_COUNT = 3;
/** Bounds the search, and the weight of a large source. */
const MAX_QUESTIONS_PER_SOURCE = 100;
/** Bounds the ridge's time. More questions of other sources say little more about an unseen one. */
const MAX_TRAINING_QUESTIONS = 15_000;

export const createQuestionSearch =
  (corpus: Corpus): RestrictedSearch =>
  async (samples, allowedRows) => {
    const isAllowed = new Uint8Array(corpus.size);
    for (const row of allowedRows) isAllowed[row] = 1;
    const lists = await computeNeighborLists(
      { vectors: corpus.vectors },
      { vectors: gatherSampleVectors(corpus, samples) },
      { width: PREDICTOR_NEIGHBOR_COUNT, isAllowed },
    );
    return Array.from(samples, (_, index) => readNeighborList(lists, index, corpus));
  };

function sampleSourceFolds(corpus: Corpus, rows: Int32Array): Fold[] {
  const sampleQuestions = (sourceRows: number[]) =>
    shuffleInPlace(sourceRows, createSeededRandom(1)).slice(0, MAX_QUESTIONS_PER_SOURCE);
  return splitSourcesIntoFolds(corpus, rows, SOURCE_FOLD_COUNT)
    .filter(({ train }) => train.length > 0)
    .map(({ train, test }) => ({
      train,
      test: Int32Array.from(
        [...groupBy(test, (row) => corpus.source[row]).values()].flatMap(sampleQuestions),
      ),
    }));
}

/**
 * The errors of `predictor`'s later stages on questions of `rows` whose source is removed from the ridge and from
 * the neighbors. The everyday model is left out, since its gate was fitted on those questions.
 */
export async function measureHeldOutSourceErrors(
  { corpus, trainingSet, runTask }: { corpus: Corpus; trainingSet: TrainingSet; runTask: RunTask },
  rows: Int32Array,
  predictor: Predictor,
  search: RestrictedSearch,
): Promise<NormalizedError[]> {
  const metaFeatures = createSharedFloat32Array(corpus.size * META_FEATURE_COUNT);
  const locateSample = createSampleLocator(trainingSet);
  const errors = await Promise.all(
    sampleSourceFolds(corpus, rows).map(async ({ train, test }) => {
      const neighbors = await search(test, train);
      test.forEach((row, index) =>
        writeNeighborMetaFeatures(
          getMetaFeatureRow(metaFeatures, row),
          neighbors[index],
          predictor.intercept,
        ),
      );
      const stride = Math.ceil(train.length / MAX_TRAINING_QUESTIONS);
      await runTask(
        'fitTextModel',
        trainingSet,
        train.filter((_, index) => index % stride === 0),
        test,
        metaFeatures,
      );
      return Array.from(test, (row, index) => {
        const { bankScore: score, signals } = predictFromMetaFeatures(
          predictor,
          getMetaFeatureRow(metaFeatures, row),
          ...locateSample(row),
        );
        const { domain } = neighbors[index];
        return {
          familiarity: computeFamiliarity(predictor.familiarity, { signals }),
          error: normalizeError(predictor.bands, {
            score,
            domain,
            difficulty: corpus.difficulty[row],
            spread: predictResidualScale(predictor, signals),
          }),
        };
      });
    }),
  );
  return errors.flat();
}
