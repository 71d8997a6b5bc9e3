import type { Corpus } from '../../core/datasets/corpus.ts';
import { createRowIndices, splitFolds, type Fold } from '../../core/datasets/folds.ts';
import { averageEnsembles } from '../../core/estimators/gradient-boosting.ts';
import { FEATURE_VERSION } from '../../core/features/tokens.ts';
import { computeFailureCurve } from '../../core/irt/quadrature.ts';
import { getPosterior, type RaschFit } from '../../core/irt/rasch.ts';
import { getPanelAbilities } from '../../core/irt/reference-panel.ts';
import { addScaled } from '../../core/math/dot.ts';
import { fitDomainOffsets } from '../../core/predictor/domain-offsets.ts';
import type { LabeledPrompts } from '../../core/predictor/everyday.ts';
import { computeFamiliarity, fitFamiliarity } from '../../core/predictor/familiarity.ts';
import {
  META_FEATURE,
  META_FEATURE_COUNT,
  getMetaFeatureRow,
  writeNeighborMetaFeatures,
} from '../../core/predictor/meta-features.ts';
import { finalizeScore, type Predictor } from '../../core/predictor/predictor.ts';
import { fitRecalibration } from '../../core/predictor/recalibration.ts';
import { fitResidualBins } from '../../core/predictor/residual-bins.ts';
import { toResidualScale, computeResidualScaleTargets } from '../../core/predictor/residual-scale.ts';
import { listQuestionSamples, getSampleQuestion, type TrainingSet } from '../../core/predictor/training.ts';
import { fitWidening, normalizeError } from '../../core/predictor/widening.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import type { CorpusNeighborLists } from '../bank/cached-neighbor-lists.ts';
import { createSharedFloat32Array } from '../runtime/shared-arrays.ts';
import { listModelEvidence, computeTaskKindTotals } from './corpus-statistics.ts';
import { createNeighborLookup, type NeighborLookup } from './neighbor-lookup.ts';
import { buildTrainingSet } from './training-set.ts';
import { createQuestionSearch, type RestrictedSearch, measureHeldOutSourceErrors } from './unseen-sources.ts';
import { withWorkerPool, type RunTask } from './workers/pool.ts';

const RIDGE_FOLD_COUNT = 4;
const TREE_FOLD_COUNT = 2;
const SEED = 7;

/** Number of `onStep` calls per fit. */
export const FIT_STEP_COUNT = RIDGE_FOLD_COUNT + 2 * TREE_FOLD_COUNT + 2;

export interface TrainingContext {
  corpus: Corpus;
  linking: RaschFit;
  trainingSet: TrainingSet;
  labeled: LabeledPrompts | null;
  runTask: RunTask;
  onStep: () => void;
}

export type TrainingData = Pick<TrainingContext, 'corpus' | 'linking' | 'labeled'>;

/** The arrays are indexed by sample; entries of samples outside the fold are unspecified. */
export interface FoldFit {
  predictor: Predictor;
  signals: Float32Array;
  /** Out-of-fold scores of the training samples. */
  heldOutScores: Float32Array;
}

/**
 * Fits the predictor on `fold.train`. The gradient-boosted trees, residual bins and familiarity are fitted on
 * out-of-fold predictions from inner folds (stacking). The meta-features of `fold.test` are computed as for a
 * new prompt.
 */
export async function fitOnFold(
  { corpus, linking: raschFit, trainingSet, labeled, runTask, onStep }: TrainingContext,
  fold: Fold,
  getNeighbors: NeighborLookup,
  search: RestrictedSearch = createQuestionSearch(corpus),
): Promise<FoldFit> {
  const sampleCount = corpus.size + corpus.stemOnly.rows.length;
  const [trainSamples, testSamples] = [
    listQuestionSamples(trainingSet, fold.train),
    listQuestionSamples(trainingSet, fold.test),
  ];
  const metaFeatures = createSharedFloat32Array(sampleCount * META_FEATURE_COUNT);
  const domains = new Array<string>(sampleCount).fill('');
  const meanDifficulty = fold.train.reduce((sum, row) => sum + corpus.difficulty[row], 0) / fold.train.length;
  for (const sample of [...trainSamples, ...testSamples]) {
    const neighbors = getNeighbors(sample);
    writeNeighborMetaFeatures(getMetaFeatureRow(metaFeatures, sample), neighbors, meanDifficulty);
    domains[sample] = neighbors.domain;
  }

  const fitTextModelOnFold = ({ train, test }: Fold) =>
    runTask('fitTextModel', trainingSet, train, listQuestionSamples(trainingSet, test), metaFeatures).finally(
      onStep,
    );
  const [textModel] = await Promise.all(
    [fold, ...splitFolds(corpus, fold.train, RIDGE_FOLD_COUNT, SEED)].map(fitTextModelOnFold),
  );

  /**
   * Cross-fitting: each gradient boosting ensemble trains on part of the training samples, and `values` are the
   * out-of-fold predictions.
   */
  async function crossFitTrees(getTarget: (index: number) => number) {
    const [targets, values] = [new Float32Array(sampleCount), new Float32Array(sampleCount)];
    trainSamples.forEach((sample, index) => (targets[sample] = getTarget(index)));
    const ensembles = await Promise.all(
      splitFolds(corpus, fold.train, TREE_FOLD_COUNT, SEED).map(async ({ train, test }, foldIndex) => {
        const samples = listQuestionSamples(trainingSet, test);
        const fit = await runTask(
          'fitTrees',
          metaFeatures,
          targets,
          listQuestionSamples(trainingSet, train),
          samples,
          SEED + foldIndex,
        ).finally(onStep);
        samples.forEach((sample, index) => (values[sample] = fit.values[index]));
        return fit.trees;
      }),
    );
    return { ensembles, values };
  }

  const heldOut = Array.from(trainSamples, (sample) => {
    const row = getSampleQuestion(trainingSet, sample);
    return {
      sample,
      row,
      score: getMetaFeatureRow(metaFeatures, sample)[META_FEATURE.blend],
      spread: 1,
      domain: domains[sample],
      difficulty: corpus.difficulty[row],
      posterior: getPosterior(raschFit, row),
    };
  });
  const corrections = await crossFitTrees((index) => heldOut[index].difficulty - heldOut[index].score);
  for (const prediction of heldOut) prediction.score += corrections.values[prediction.sample];
  const recalibration = fitRecalibration(heldOut);
  const heldOutScores = new Float32Array(sampleCount);
  for (const prediction of heldOut)
    heldOutScores[prediction.sample] = prediction.score = finalizeScore(recalibration, prediction.score);

  const residualScaleTargets = computeResidualScaleTargets(heldOut);
  const residualScaleFit = await crossFitTrees((index) => residualScaleTargets[index]);
  for (const prediction of heldOut)
    prediction.spread = toResidualScale(residualScaleFit.values[prediction.sample]);
  const evidence = listModelEvidence(corpus, fold.train);
  const models = corpus.outcomes.models.map((name, index) => ({ name, ability: raschFit.abilities[index] }));
  const intervalModel = {
    bands: fitResidualBins(heldOut),
    curve: computeFailureCurve(
      getPanelAbilities(new Map(models.map(({ name, ability }) => [name, ability]))),
    ),
    models,
  };
  const meanMetaFeatures = new Float32Array(META_FEATURE_COUNT);
  for (const row of fold.train)
    addScaled(
      meanMetaFeatures,
      0,
      metaFeatures,
      row * META_FEATURE_COUNT,
      META_FEATURE_COUNT,
      1 / fold.train.length,
    );
  const predictor: Predictor = {
    version: FEATURE_VERSION,
    ...textModel,
    ...intervalModel,
    taskKinds: computeTaskKindTotals(corpus, fold.train),
    models: fitDomainOffsets(intervalModel, corpus.outcomes, heldOut.slice(0, fold.train.length)).map(
      (model, index) => ({ ...model, evidence: evidence[index] }),
    ),
    trees: averageEnsembles(corrections.ensembles),
    // The residual bins were calibrated on single ensembles. Their average has lower error, so its intervals would
    // exceed the requested coverage.
    spreadTrees: residualScaleFit.ensembles[0],
    recalibration,
    meanSignals: meanMetaFeatures,
    familiarity: fitFamiliarity(
      Array.from(trainSamples, (sample) => getMetaFeatureRow(metaFeatures, sample)),
    ),
  };
  const [everyday, heldOutSourceErrors] = await Promise.all([
    labeled && runTask('fitEverydayOnSamples', trainingSet, trainSamples, textModel.scaling, labeled),
    measureHeldOutSourceErrors({ corpus, trainingSet, runTask }, fold.train, predictor, search).finally(
      onStep,
    ),
  ]);
  const heldOutErrors = heldOut.slice(0, fold.train.length).map((prediction) => ({
    familiarity: computeFamiliarity(predictor.familiarity, {
      signals: getMetaFeatureRow(metaFeatures, prediction.sample),
    }),
    error: normalizeError(predictor.bands, prediction),
  }));
  return {
    predictor: {
      ...predictor,
      ...(everyday && { everyday }),
      widening: fitWidening(heldOutErrors, heldOutSourceErrors),
    },
    signals: metaFeatures,
    heldOutScores,
  };
}

/**
 * Builds the training set and a worker pool, and passes them to `callback`. `total` is the expected number of
 * `onStep` calls.
 */
export function withTrainingContext<Result>(
  { corpus, linking: raschFit, labeled }: TrainingData,
  { step, total, report }: { step: string; total: number; report: ReportProgress },
  callback: (trainingContext: TrainingContext) => Promise<Result>,
): Promise<Result> {
  return withWorkerPool(async (runTask) => {
    const trainingSet = await buildTrainingSet(corpus, runTask, report);
    let done = 0;
    report({ step, done, total });
    return callback({
      corpus,
      linking: raschFit,
      trainingSet,
      labeled,
      runTask,
      onStep: () => report({ step, done: ++done, total }),
    });
  });
}

export interface PredictorFit {
  predictor: Predictor;
  /** Out-of-fold predictions by row, from fits that excluded the row's group. */
  heldOut: { estimate: Float32Array; familiarity: Float32Array };
}

/** Fits the predictor on all of `corpus`, which must not be empty. */
export async function fitPredictor(
  { corpus, linking: raschFit, labeled, ...lists }: TrainingData & CorpusNeighborLists,
  report: ReportProgress,
): Promise<PredictorFit> {
  const fullFold = { train: createRowIndices(corpus.size), test: new Int32Array(0) };
  const {
    predictor,
    signals: metaFeatures,
    heldOutScores,
  } = await withTrainingContext(
    { corpus, linking: raschFit, labeled },
    { step: 'Fitting the predictor', total: FIT_STEP_COUNT, report },
    (trainingContext) => fitOnFold(trainingContext, fullFold, createNeighborLookup(corpus, lists)),
  );
  const familiarity = Float32Array.from(fullFold.train, (row) =>
    computeFamiliarity(predictor.familiarity, { signals: getMetaFeatureRow(metaFeatures, row) }),
  );
  return { predictor, heldOut: { estimate: heldOutScores.slice(0, corpus.size), familiarity } };
}
