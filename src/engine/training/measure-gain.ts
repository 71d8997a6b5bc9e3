import { gatherVectors, type Corpus } from '../../core/datasets/corpus.ts';
import { createRowIndices, splitFolds, type Fold } from '../../core/datasets/folds.ts';
import { computeAccuracy, type AccuracyGain } from '../../core/evaluation/gain.ts';
import type { Features } from '../../core/features/features.ts';
import type { Scaling } from '../../core/features/scaling.ts';
import { predictCorrection, fitCorrection } from '../../core/predictor/correction.ts';
import { clipScore } from '../../core/predictor/predictor.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import { computeNeighborLists } from '../vector-index/neighbor-lists.ts';

const FOLD_COUNT = 5;
const SEED = 1;
/** Accuracy cannot be estimated from fewer questions. */
const MIN_QUESTIONS = 10;
/** Cross-validation stops once this many questions are held out; more folds would only add time. */
const HELD_OUT_TARGET = 4000;

/** The user rows as training data for the residual correction. */
export interface UserTrainingData {
  corpus: Omit<Corpus, 'outcomes'>;
  features: Features;
  scaling: Scaling;
  /** Difficulty minus the public predictor's estimate. */
  residuals: Float32Array;
}

/** The calibrated scores of `test`, using a correction fitted on `train` only. */
async function predictHeldOutScores(
  { corpus, features, scaling, residuals }: UserTrainingData,
  { train, test }: Fold,
): Promise<number[]> {
  const getPublicScore = (row: number) => corpus.difficulty[row] - residuals[row];
  if (train.length === 0) return Array.from(test, getPublicScore);
  const selectVectors = (rows: Int32Array) => ({ vectors: gatherVectors(corpus.vectors, rows) });
  const correction = fitCorrection(scaling, features, train, residuals);
  const { similarity } = await computeNeighborLists(selectVectors(train), selectVectors(test), { width: 1 });
  return Array.from(test, (row, index) =>
    clipScore(getPublicScore(row) + predictCorrection(correction, features, row, similarity[index])),
  );
}

export async function measureGain(
  training: UserTrainingData,
  sources: string[],
  report: ReportProgress,
): Promise<AccuracyGain | null> {
  const { corpus, residuals } = training;
  const isNew = (row: number) => sources.includes(corpus.sources[corpus.source[row]]);
  const allIndices = createRowIndices(residuals.length);
  const [newRows, existingRows] = [allIndices.filter(isNew), allIndices.filter((row) => !isNew(row))];
  const folds = newRows.length < MIN_QUESTIONS ? [] : splitFolds(corpus, newRows, FOLD_COUNT, SEED);
  if (folds.length < 2) return null;

  const testedRows: number[] = [];
  let scoresAfter: number[] = [];
  const excludeTestGroups = (rows: Int32Array, test: Iterable<number>) => {
    const groups = new Set(Array.from(test, (row) => corpus.group[row]));
    return rows.filter((row) => !groups.has(corpus.group[row]));
  };
  for (const [done, { test }] of folds.entries()) {
    if (testedRows.length >= HELD_OUT_TARGET) break;
    report({ step: 'Measuring what the import adds', done, total: folds.length });
    scoresAfter = scoresAfter.concat(
      await predictHeldOutScores(training, { train: excludeTestGroups(allIndices, test), test }),
    );
    for (const row of test) testedRows.push(row);
  }
  const scoresBefore = await predictHeldOutScores(training, {
    train: excludeTestGroups(existingRows, testedRows),
    test: Int32Array.from(testedRows),
  });
  const difficulty = testedRows.map((row) => corpus.difficulty[row]);
  return {
    questions: testedRows.length,
    before: computeAccuracy(scoresBefore, difficulty),
    after: computeAccuracy(scoresAfter, difficulty),
  };
}
