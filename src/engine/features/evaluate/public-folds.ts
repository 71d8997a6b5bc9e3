import type { Corpus } from '../../../core/datasets/corpus.ts';
import type { Fold } from '../../../core/datasets/folds.ts';
import { scoreWithSettings, type Prediction } from '../../../core/evaluation/prediction.ts';
import { fitPublicScale } from '../../../core/irt/reference-panel.ts';
import { PREDICTOR_NEIGHBOR_COUNT, getMetaFeatureRow } from '../../../core/predictor/meta-features.ts';
import { predict } from '../../../core/predictor/predict.ts';
import { predictFromMetaFeatures } from '../../../core/predictor/predictor.ts';
import {
  listQuestionSamples,
  getSampleQuestion,
  createSampleLocator,
} from '../../../core/predictor/training.ts';
import type { Settings } from '../../../core/scoring/preset.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { CorpusNeighborLists } from '../../bank/cached-neighbor-lists.ts';
import {
  FIT_STEP_COUNT,
  fitOnFold,
  withTrainingContext,
  type TrainingContext,
  type TrainingData,
} from '../../training/fit-predictor.ts';
import {
  gatherSampleVectors,
  createNeighborLookup,
  readNeighborList,
  type NeighborLookup,
} from '../../training/neighbor-lookup.ts';
import type { RestrictedSearch } from '../../training/unseen-sources.ts';
import { computeNeighborLists } from '../../vector-index/neighbor-lists.ts';
import { fitReferencePredictors, buildLabels } from './labels.ts';

/** Cross-validation: refits the whole predictor on each fold's training rows and scores its test rows. */
export async function crossValidatePublicPartition(
  { corpus, labeled }: Pick<TrainingData, 'corpus' | 'labeled'>,
  lists: CorpusNeighborLists,
  folds: Fold[],
  settings: Settings,
  report: ReportProgress,
): Promise<Prediction[]> {
  const raschFit = fitPublicScale(corpus.outcomes, corpus.source);
  const progress = { step: 'Fitting and testing the folds', total: folds.length * FIT_STEP_COUNT, report };
  return withTrainingContext({ corpus, linking: raschFit, labeled }, progress, async (trainingContext) => {
    const foldPredictions: Prediction[][] = [];
    const pendingFolds = folds.entries();
    const processFolds = async () => {
      for (const [foldIndex, fold] of pendingFolds)
        foldPredictions[foldIndex] = await predictFold(
          trainingContext,
          fold,
          await createFoldNeighborLookup(corpus, lists, fold),
          settings,
        );
    };
    // Two folds run concurrently, so the workers fit one while this thread prepares or scores the other.
    await Promise.all([processFolds(), processFolds()]);
    return foldPredictions.flat();
  });
}

export async function predictFold(
  trainingContext: TrainingContext,
  fold: Fold,
  getNeighbors: NeighborLookup,
  settings: Settings,
  search?: RestrictedSearch,
): Promise<Prediction[]> {
  const { corpus } = trainingContext;
  const { predictor, signals: allMetaFeatures } = await fitOnFold(
    trainingContext,
    fold,
    getNeighbors,
    search,
  );
  const locateSample = createSampleLocator(trainingContext.trainingSet);
  const getReferences = fitReferencePredictors(corpus, fold.train);
  return Array.from(listQuestionSamples(corpus, fold.test), (sample) => {
    const row = getSampleQuestion(corpus, sample);
    const metaFeatures = getMetaFeatureRow(allMetaFeatures, sample);
    const nearest = getNeighbors(sample);
    const estimate = predictFromMetaFeatures(predictor, metaFeatures, ...locateSample(sample));
    const { request, calibrated, familiarity } = predict(predictor, estimate, { domain: nearest.domain });
    const { score, low, high } = calibrated;
    return {
      ...buildLabels(corpus, row, predictor, request),
      ...getReferences(row),
      ...scoreWithSettings(settings, nearest.domain, { nearest, estimate: score, familiarity }),
      optionsRemoved: sample !== row,
      low,
      high,
    };
  });
}

/**
 * Looks up neighbors among the fold's training rows: in the precomputed `lists`, or by a new search if a
 * filtered list is too short.
 */
export async function createFoldNeighborLookup(
  corpus: Corpus,
  lists: CorpusNeighborLists,
  { train, test }: Fold,
): Promise<NeighborLookup> {
  const isTrainingRow = new Uint8Array(corpus.size);
  for (const row of train) isTrainingRow[row] = 1;
  const getStoredNeighbors = createNeighborLookup(corpus, lists, isTrainingRow);
  const underfilledSamples = listQuestionSamples(corpus, Int32Array.from([...train, ...test])).filter(
    (sample) => {
      const [{ rows, width }, query] =
        sample < corpus.size ? [lists.neighbors, sample] : [lists.stemOnlyNeighbors, sample - corpus.size];
      const list = rows.subarray(query * width, (query + 1) * width);
      let trainingNeighborCount = 0;
      for (let index = 0; index < width && list[index] >= 0; index++)
        trainingNeighborCount += isTrainingRow[list[index]];
      // A list padded with -1 already contains every candidate row.
      return trainingNeighborCount < PREDICTOR_NEIGHBOR_COUNT && list[width - 1] >= 0;
    },
  );
  if (underfilledSamples.length === 0) return getStoredNeighbors;

  const searchedLists = await computeNeighborLists(
    corpus,
    {
      vectors: gatherSampleVectors(corpus, underfilledSamples),
      group: underfilledSamples.map((sample) => corpus.group[getSampleQuestion(corpus, sample)]),
    },
    { width: PREDICTOR_NEIGHBOR_COUNT, isAllowed: isTrainingRow },
  );
  const listIndexBySample = new Map(
    Array.from(underfilledSamples, (sample, listIndex) => [sample, listIndex]),
  );
  return (sample) => {
    const listIndex = listIndexBySample.get(sample);
    return listIndex === undefined
      ? getStoredNeighbors(sample)
      : readNeighborList(searchedLists, listIndex, corpus);
  };
}
