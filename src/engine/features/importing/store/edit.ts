import { TogmalError } from '../../../../shared/errors.ts';
import type { ReportProgress } from '../../../../shared/progress.ts';
import type { BankAccess } from '../../../bank/access.ts';
import { canonicalizeModelName } from '../../../bank/model-names.ts';
import { recordResemblance, recordModelMerge, listModelMerges } from '../../../bank/models.ts';
import { resolveModelName } from '../../../bank/names.ts';
import { getBankSnapshot } from '../../../bank/snapshot.ts';
import { listSourceNames, deleteSource } from '../../../bank/sources.ts';
import { runInTransaction } from '../../../storage/database.ts';
import { refitUserPartition } from '../../../training/refit.ts';

/** Runs `write` and refits the user partition in one transaction. */
export function commitWithRefit(
  context: BankAccess,
  report: ReportProgress,
  write: () => void,
): Promise<void> {
  return runInTransaction(context.bank, async () => {
    write();
    await refitUserPartition(context, report);
  });
}

export async function removeSource(
  context: BankAccess,
  source: string,
  report: ReportProgress,
): Promise<void> {
  const { bank } = context;
  const userSources = listSourceNames(bank, 'own');
  const name =
    userSources.find((candidate) => candidate === source) ??
    userSources.find((candidate) => candidate.toLowerCase() === source.toLowerCase());
  if (name === undefined) {
    const hint = userSources.length > 0 ? `Yours are: ${userSources.join(', ')}.` : 'You have imported none.';
    throw new TogmalError(
      'invalid-input',
      `"${source}" is not a source of your own, and only those can be removed. ${hint}`,
    );
  }
  await commitWithRefit(context, report, () => deleteSource(bank, name));
}

export async function mergeModels(
  context: BankAccess,
  from: string,
  into: string,
  report: ReportProgress,
): Promise<void> {
  const snapshot = await getBankSnapshot(context);
  const [userModel, targetModel] = [
    resolveModelName(snapshot, from, 'own'),
    resolveModelName(snapshot, into),
  ];
  if (userModel === targetModel)
    throw new TogmalError('invalid-input', `"${from}" and "${into}" are one model already.`);
  await commitWithRefit(context, report, () => recordModelMerge(context.bank, userModel, targetModel));
}

export async function unmergeModel(
  context: BankAccess,
  model: string,
  report: ReportProgress,
): Promise<void> {
  const mergedNames = listModelMerges(context.bank).map(({ from }) => from);
  const name = [model, canonicalizeModelName(model)].find((candidate) => mergedNames.includes(candidate));
  if (name === undefined) {
    const hint =
      mergedNames.length > 0 ? `The merged models are: ${mergedNames.join(', ')}.` : 'There are no merges.';
    throw new TogmalError('invalid-input', `"${model}" is not merged into another model. ${hint}`);
  }
  await commitWithRefit(context, report, () => recordModelMerge(context.bank, name, null));
}

/** Records that the user's `model` resembles the public model `resembles`; null clears the record. */
export async function setResemblance(
  context: BankAccess,
  model: string,
  resembles: string | null,
  report: ReportProgress,
): Promise<void> {
  const snapshot = await getBankSnapshot(context);
  const [userModel, publicModel] = [
    resolveModelName(snapshot, model, 'own'),
    resembles === null ? null : resolveModelName(snapshot, resembles, 'public'),
  ];
  await commitWithRefit(context, report, () => recordResemblance(context.bank, userModel, publicModel));
}
