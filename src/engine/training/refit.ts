import { randomUUID } from 'node:crypto';
import { getVector } from '../../core/datasets/corpus.ts';
import { createRowIndices } from '../../core/datasets/folds.ts';
import type { AccuracyGain } from '../../core/evaluation/gain.ts';
import { extractPromptFeatures, extractTextFeatures } from '../../core/features/features.ts';
import { tokenizePrompt } from '../../core/features/tokens.ts';
import { fitCorrection } from '../../core/predictor/correction.ts';
import { PREDICTOR_NEIGHBOR_COUNT } from '../../core/predictor/meta-features.ts';
import { predictScore } from '../../core/predictor/predictor.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import type { BankAccess } from '../bank/access.ts';
import { loadCorpusInputs } from '../bank/corpus.ts';
import { searchPartitionBatch } from '../bank/neighbors.ts';
import { deleteUnusedModelNames } from '../bank/outcome-runs.ts';
import { buildPartitionIndex } from '../bank/partition-index.ts';
import { getPublicBankState } from '../bank/snapshot.ts';
import { listSourceNames } from '../bank/sources.ts';
import type { PublicBankState } from '../bank/summary-partition.ts';
import { countTotals, TOTALS } from '../bank/totals.ts';
import { USER_FIT } from '../bank/user-fit.ts';
import { markDuplicates, updateUnlinkedDifficulties, updateDuplicateRates } from '../bank/user-rows.ts';
import { linkUserRows } from './link-user-rows.ts';
import { measureGain, type UserTrainingData } from './measure-gain.ts';

/**
 * Recomputes all data derived from the user rows and the public partition. Every transaction that changes either
 * must end with this call. Returns the accuracy gain from `importedSources`, the sources that just received
 * rows.
 */
export async function refitUserPartition(
  context: BankAccess,
  report: ReportProgress,
  importedSources: string[] = [],
): Promise<AccuracyGain | null> {
  const { bank } = context;
  const revision = randomUUID();
  let gain = null;
  if (listSourceNames(bank, 'own').length === 0) {
    USER_FIT.clear(bank);
  } else {
    report({ step: 'Placing your models on the scale' });
    const publicState = await getPublicBankState(context);
    markDuplicates(bank);
    updateDuplicateRates(bank);
    const models = linkUserRows(
      bank,
      new Map(publicState.predictor.models.map(({ name, ability }) => [name, ability])),
    );
    updateUnlinkedDifficulties(bank);

    const training = await buildUserTrainingData(publicState, loadCorpusInputs(bank, 'own'), report);
    const { corpus, scaling, features, residuals } = training;
    const correction =
      corpus.size > 0 ? fitCorrection(scaling, features, createRowIndices(corpus.size), residuals) : null;
    USER_FIT.write(bank, { publicRevision: publicState.publicRevision, models, correction }, revision);
    gain = await measureGain(training, importedSources, report);
    await buildPartitionIndex(context, 'own', revision, report);
  }
  deleteUnusedModelNames(bank);
  TOTALS.write(bank, countTotals(bank), revision);
  return gain;
}

export async function buildUserTrainingData(
  { predictor, publicPartition: partition }: PublicBankState,
  corpus: UserTrainingData['corpus'],
  report: ReportProgress,
): Promise<UserTrainingData> {
  report({ step: 'Learning from your rows' });
  const getNeighbors = await searchPartitionBatch(partition, corpus.vectors, PREDICTOR_NEIGHBOR_COUNT);
  const residuals = Float32Array.from(corpus.prompts, (prompt, row) => {
    report({ step: 'Learning from your rows', done: row, total: corpus.size });
    const vector = getVector(corpus.vectors, row);
    const neighbors = getNeighbors(row);
    return (
      corpus.difficulty[row] -
      predictScore(predictor, extractPromptFeatures({ prompt, vector }, predictor), neighbors).score
    );
  });
  const textFeatures = extractTextFeatures(corpus.prompts.map((prompt) => tokenizePrompt(prompt, predictor)));
  const features = { ...textFeatures, vectors: corpus.vectors, vectorRow: createRowIndices(corpus.size) };
  return { corpus, features, residuals, scaling: predictor.scaling };
}
