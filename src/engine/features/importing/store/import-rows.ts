import { getVector } from '../../../../core/datasets/corpus.ts';
import type { AccuracyGain } from '../../../../core/evaluation/gain.ts';
import { splitOptions } from '../../../../core/prompts/question.ts';
import { DOMAIN_VOTER_COUNT } from '../../../../core/scoring/domain-vote.ts';
import type { ReportProgress } from '../../../../shared/progress.ts';
import type { BankAccess } from '../../../bank/access.ts';
import { computeGroupDigest } from '../../../bank/digest.ts';
import { listQuestionIdsOfSources } from '../../../bank/listings.ts';
import { recordResemblance } from '../../../bank/models.ts';
import { resolveModelName } from '../../../bank/names.ts';
import { inferDomain, searchPartitionBatch, mergeNeighbors } from '../../../bank/neighbors.ts';
import { getBankSnapshot, type BankSnapshot } from '../../../bank/snapshot.ts';
import { USER_FIT, type UserModel } from '../../../bank/user-fit.ts';
import { prepareUserRowUpdate } from '../../../bank/user-rows.ts';
import { createSourceWriter, type SourceWriter } from '../../../bank/write-questions.ts';
import { runInTransaction } from '../../../storage/database.ts';
import { refitUserPartition } from '../../../training/refit.ts';
import type { Context } from '../../context.ts';
import { getDisagreementWarnings } from './agreement.ts';
import {
  planImport,
  type ImportCounts,
  type ImportPlan,
  getUpdatedFields,
  normalizeDomain,
} from './plan-import.ts';
import type { UserRow } from './user-row.ts';

const MAX_LISTED_MODELS = 5;

export interface ImportRequest {
  /** Default source name, for rows that specify none. */
  source: string;
  rows: UserRow[];
  /**
   * A public model that the rows' new models resemble. It applies only to models that no shared question or
   * model links to the bank.
   */
  resembles?: string;
  /** Averages each outcome with the source's earlier runs of its question and model, instead of replacing them. */
  rerun?: boolean;
}

export interface ImportReport extends ImportCounts {
  sources: string[];
  /** The rows' models that are not in the public partition. */
  models: UserModel[];
  /**
   * Held-out accuracy on the sources before and after training on their rows; null when they have too few new
   * questions.
   */
  gain: AccuracyGain | null;
  warnings: string[];
}

/** The counts that `importRows` would report. Writes nothing. */
export const previewImportCounts = (
  { bank }: Pick<Context, 'bank'>,
  source: string,
  rows: UserRow[],
  rerun?: boolean,
): ImportCounts => planImport(bank, source, rows, rerun).counts;

/** Stores the rows in their sources and refits the user partition atomically. */
export async function importRows(
  context: BankAccess & Pick<Context, 'embeddings'>,
  request: ImportRequest,
  report: ReportProgress,
): Promise<ImportReport> {
  const { bank } = context;
  const plan = planImport(bank, request.source, request.rows, request.rerun);
  const { sources, counts, questions } = plan;
  if (questions.length === 0) return { sources, ...counts, models: [], gain: null, warnings: [] };

  const resembles =
    request.resembles && resolveModelName(await getBankSnapshot(context), request.resembles, 'public');
  const { modelNames } = plan.updater;
  const gain = await runInTransaction(bank, async () => {
    await storeQuestions(context, plan, report);
    if (resembles) for (const name of modelNames) recordResemblance(bank, name, resembles);
    return refitUserPartition(context, report, sources);
  });

  const models = (USER_FIT.read(bank)?.models ?? []).filter(({ name }) => modelNames.includes(name));
  const warnings = [
    ...getUnlinkedModelWarnings(models),
    ...getDisagreementWarnings(bank, listQuestionIdsOfSources(bank, sources), modelNames),
  ];
  return { sources, ...counts, models, gain, warnings };
}

async function storeQuestions(
  context: BankAccess & Pick<Context, 'embeddings'>,
  { questions, updater }: ImportPlan,
  report: ReportProgress,
): Promise<void> {
  const { bank, embeddings } = context;
  const snapshot = await getBankSnapshot(context);
  const newQuestions = questions.filter(({ stored }) => !stored);
  const vectors = await embeddings.embedAll(
    newQuestions.map(({ row }) => row.prompt),
    (done) => report({ step: 'Embedding the questions', done, total: newQuestions.length }),
  );
  embeddings.closePool();

  report({ step: 'Finding their domains' });
  const needsDomain = newQuestions.some(({ row }) => !normalizeDomain(row.domain));
  const getDomain = needsDomain ? await prepareDomainVote(snapshot, vectors) : () => '';

  const writers = new Map<string, SourceWriter>();
  const updateRow = prepareUserRowUpdate(bank);
  let nextVectorIndex = 0;
  questions.forEach(({ row, source, identity, stored }, done) => {
    report({ step: 'Storing the questions', done, total: questions.length });
    if (stored) {
      const hasOutcomes = updater.writeOutcomes(stored.id, row);
      return updateRow(stored.id, getUpdatedFields(stored, row, hasOutcomes));
    }
    const writer = writers.get(source) ?? createSourceWriter(bank, source, 'own');
    writers.set(source, writer);
    const vectorIndex = nextVectorIndex++;
    // The refit derives the difficulty, and for a row with outcomes also the rate and the model count.
    const { prompt, subject, answer, grader, successRate = 0, modelsTested = null } = row;
    const id = writer.addQuestion({
      key: row.key ?? identity,
      domain: normalizeDomain(row.domain) ?? getDomain(vectorIndex),
      stem: computeGroupDigest(splitOptions(prompt).text),
      difficulty: 1 - successRate,
      prompt,
      subject,
      answer,
      grader,
      identity,
      successRate,
      modelsTested,
      vector: getVector(vectors, vectorIndex),
    });
    updater.writeOutcomes(id, row);
  });
}

/** The returned function gives the domain of a row of `vectors`, by a vote of its nearest neighbors. */
async function prepareDomainVote({ publicPartition, userPartition }: BankSnapshot, vectors: Float32Array) {
  const getPublicNeighbors = await searchPartitionBatch(publicPartition, vectors, DOMAIN_VOTER_COUNT);
  const getUserNeighbors =
    userPartition && (await searchPartitionBatch(userPartition, vectors, DOMAIN_VOTER_COUNT));
  return (row: number) =>
    inferDomain(mergeNeighbors(getPublicNeighbors(row), getUserNeighbors?.(row) ?? null, DOMAIN_VOTER_COUNT));
}

function getUnlinkedModelWarnings(models: UserModel[]): string[] {
  const modelNames = models.filter(({ placement }) => placement === 'average').map(({ name }) => name);
  if (modelNames.length === 0) return [];
  const listedNames = modelNames.slice(0, MAX_LISTED_MODELS).join(', ');
  const otherCount = modelNames.length - MAX_LISTED_MODELS;
  const consequence =
    modelNames.length > 1
      ? 'Their mean ability is taken as average, and each differs from it only as far as its own outcomes show.'
      : 'Its ability is taken as average.';
  return [
    `No question or model links ${listedNames}${otherCount > 0 ? ` and ${otherCount} more` : ''} to the bank, so a weak model cannot be told from hard questions. ${consequence} Name a known model that it resembles, or export 100 public questions, run it on them and import the results.`,
  ];
}
