import { randomUUID } from 'node:crypto';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { BankAccess } from '../../bank/access.ts';
import { commitWithLock } from '../../bank/commit.ts';
import { FITTED_SOURCES } from '../../bank/fitted-sources.ts';
import { buildPartitionIndex } from '../../bank/partition-index.ts';
import { getBankKind, HELD_OUT_PREDICTIONS, PUBLIC_FIT } from '../../bank/public-fit.ts';
import { listSourceNames, readSourceFingerprint } from '../../bank/sources.ts';
import { applyVectorUpdates } from '../../bank/stale-vectors.ts';
import { readSummary } from '../../bank/summary-file.ts';
import { updateDifficulties } from '../../bank/write-questions.ts';
import { fitRaschAndPredictor } from '../../training/fit-public.ts';
import { computeVectorUpdates } from '../../training/reembed.ts';
import { refitUserPartition } from '../../training/refit.ts';
import type { DownloadAccess } from '../access.ts';
import type { PublicSource } from '../source.ts';

/** The fraction of the sources, and of their questions, that a first public fit needs to replace the summary's. */
const MIN_STORED_FRACTION = 0.75;

function canReplaceSummary(storedNames: string[], sources: PublicSource[]): boolean {
  const questionCounts = new Map(readSummary().sources.map(({ name, questions }) => [name, questions]));
  const countQuestions = (subset: PublicSource[]) =>
    subset.reduce((sum, { name }) => sum + (questionCounts.get(name) ?? 0), 0);
  const storedSources = sources.filter(({ name }) => storedNames.includes(name));
  return (
    storedSources.length >= MIN_STORED_FRACTION * sources.length &&
    countQuestions(storedSources) >= MIN_STORED_FRACTION * countQuestions(sources)
  );
}

/**
 * Updates stale vectors and recomputes all derived data from the stored rows. The public sources are fitted in the
 * order of `sources`, without the write lock. The caller must hold the sync lock.
 */
export async function refitStoredRows(
  context: BankAccess & DownloadAccess,
  sources: PublicSource[],
  report: ReportProgress,
): Promise<void> {
  const { bank, cache } = context;
  const publicUpdates = await computeVectorUpdates(context, 'public', report);
  if (publicUpdates.length > 0)
    await commitWithLock(bank, report, () => applyVectorUpdates(bank, publicUpdates));
  const userUpdates = await computeVectorUpdates(context, 'own', report);
  const commitWithUserFit = (write?: () => void) =>
    commitWithLock(bank, report, async () => {
      write?.();
      applyVectorUpdates(bank, userUpdates);
      await refitUserPartition(context, report);
    });

  const storedNames = listSourceNames(bank, 'public');
  if (getBankKind(bank) === 'summary' && !canReplaceSummary(storedNames, sources)) return commitWithUserFit();

  // Stored sources that this release does not list come last.
  const names = [...new Set([...sources.map(({ name }) => name), ...storedNames])].filter((name) =>
    storedNames.includes(name),
  );
  const readFingerprint = () => names.map((name) => readSourceFingerprint(bank, name)).join();
  const [revision, fingerprint] = [randomUUID(), readFingerprint()];
  const { ids, difficulty, predictor, heldOut } = await fitRaschAndPredictor(
    context,
    names,
    revision,
    report,
  );
  // Built before the commit, so that readers find the new fit's index at once.
  await buildPartitionIndex(context, 'public', revision, report, names);
  await commitWithUserFit(() => {
    if (readFingerprint() !== fingerprint)
      throw new TogmalError('busy', 'The bank was replaced during the fit, which was discarded. Try again.');
    updateDifficulties(bank, ids, difficulty);
    PUBLIC_FIT.write(bank, predictor, revision);
    HELD_OUT_PREDICTIONS.write(bank, heldOut, revision);
    FITTED_SOURCES.write(bank, names, revision);
  });
  cache.purge((name, fileRevision) => name === 'public-index' && fileRevision !== revision);
}
