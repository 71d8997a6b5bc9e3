import { getVector, type Corpus } from '../../../core/datasets/corpus.ts';
import type { Fold } from '../../../core/datasets/folds.ts';
import type { Prediction } from '../../../core/evaluation/prediction.ts';
import { fitCorrection } from '../../../core/predictor/correction.ts';
import type { Settings } from '../../../core/scoring/preset.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { SearchPartition } from '../../bank/partition-index.ts';
import type { BankSnapshot } from '../../bank/snapshot.ts';
import { buildUserTrainingData } from '../../training/refit.ts';
import { fitReferencePredictors } from './labels.ts';
import { scoreTestPrompt, buildPrediction } from './score-prompt.ts';

/**
 * Cross-validates the user rows: each test fold is scored against the public partition and the user rows of the
 * training folds.
 */
export async function crossValidateUserPartition(
  snapshot: BankSnapshot,
  corpus: Corpus,
  folds: Fold[],
  settings: Settings,
  report: ReportProgress,
): Promise<Prediction[]> {
  const { scaling, features, residuals } = await buildUserTrainingData(snapshot, corpus, report);
  const models = snapshot.userFit?.models ?? [];
  let done = 0;
  return folds.flatMap(({ train, test }) => {
    const foldSnapshot: BankSnapshot = {
      ...snapshot,
      userPartition:
        snapshot.userPartition &&
        restrictPartition(snapshot.userPartition, new Set(train.map((row) => corpus.ids[row]))),
      userFit: { models, correction: fitCorrection(scaling, features, train, residuals) },
    };
    const getReferences = fitReferencePredictors(corpus, train);
    return Array.from(test, (row) => {
      report({ step: 'Testing the folds', done: done++, total: corpus.size });
      const scoredPrompt = scoreTestPrompt(
        foldSnapshot,
        corpus.prompts[row],
        getVector(corpus.vectors, row),
        settings,
      );
      return { ...buildPrediction(foldSnapshot, corpus, row, scoredPrompt, models), ...getReferences(row) };
    });
  });
}

function restrictPartition(partition: SearchPartition, ids: Set<number>): SearchPartition {
  return {
    ...partition,
    index: {
      ...partition.index,
      search: (vector, count) => partition.index.search(vector, count, (row) => ids.has(partition.ids[row])),
    },
  };
}
