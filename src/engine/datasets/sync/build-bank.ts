import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { getErrorMessage, TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { BankAccess } from '../../bank/access.ts';
import { listPendingSources } from '../../bank/fitted-sources.ts';
import { getBankKind, PUBLIC_FIT } from '../../bank/public-fit.ts';
import { listSourceNames } from '../../bank/sources.ts';
import { hasStaleVectors } from '../../bank/stale-vectors.ts';
import { readSummary } from '../../bank/summary-file.ts';
import { RateLimitError } from '../../download/rate-limit.ts';
import type { Database } from '../../storage/database.ts';
import { translateStorageError } from '../../storage/errors.ts';
import { withWriteLock } from '../../storage/writer-lock.ts';
import type { DownloadAccess } from '../access.ts';
import { computeDownloadBytes, type PublicSource } from '../source.ts';
import { readSource } from './read-source.ts';
import { refitStoredRows } from './refit-bank.ts';
import { storeSource } from './store-source.ts';
import { isPredictorOutdated, listMissingSources } from './update.ts';

type SyncAccess = BankAccess & DownloadAccess;

interface SyncFailures {
  messageBySource: Map<PublicSource, string>;
  rateLimit?: RateLimitError;
}

/** Serializes fetches and refits across processes. Other writers wait only for their commits. */
const withSyncLock = (bank: Database, report: ReportProgress, callback: () => Promise<void>) =>
  withWriteLock(`${bank.name}.sync`, report, callback);

/**
 * Adds the `sources` that the bank lacks, one commit each, and then refits it if anything is outdated. Throws
 * `download-failed` at the end if a source is still missing. The caller must not hold the write lock.
 */
export function fetchBank(
  context: SyncAccess,
  sources: PublicSource[],
  report: ReportProgress,
): Promise<void> {
  const { bank } = context;
  return withSyncLock(bank, report, async () => {
    const failures = await addMissingSources(context, sources, report);
    context.embeddings.closePool();
    await removeDownloadedFiles(context, sources);
    const predictor = PUBLIC_FIT.read(bank);
    if (
      listPendingSources(bank).length > 0 ||
      hasStaleVectors(bank) ||
      (predictor && isPredictorOutdated(predictor))
    )
      await refitStoredRows(context, sources, report);
    if (failures.rateLimit || failures.messageBySource.size > 0)
      throw new TogmalError('download-failed', describeFailures(bank, sources, failures));
  });
}

/** Recomputes all derived data from the stored rows. The caller must not hold the write lock. */
export const refitBank = (
  context: SyncAccess,
  sources: PublicSource[],
  report: ReportProgress,
): Promise<void> => withSyncLock(context.bank, report, () => refitStoredRows(context, sources, report));

/** Smallest download first, so that many kinds of task are available early. */
async function addMissingSources(
  context: SyncAccess,
  sources: PublicSource[],
  report: ReportProgress,
): Promise<SyncFailures> {
  const missingSources = listMissingSources(sources, listSourceNames(context.bank, 'public')).sort(
    (a, b) => computeDownloadBytes([a]) - computeDownloadBytes([b]),
  );
  const summary = readSummary();
  const messageBySource = new Map<PublicSource, string>();
  for (const [index, source] of missingSources.entries()) {
    const label = `${source.title} (${index + 1} of ${missingSources.length})`;
    // After two consecutive failures the network is probably down, so a short backoff fails fast.
    const isOffline = [index - 1, index - 2].every((previous) =>
      messageBySource.has(missingSources[previous]),
    );
    try {
      const questions = await readSource(context, source, {
        label,
        retryMs: isOffline ? 20 : undefined,
        report,
      });
      await storeSource(context, { name: source.name, questions }, { summary, label, report });
    } catch (cause) {
      if (cause instanceof RateLimitError) return { messageBySource, rateLimit: cause };
      const error = translateStorageError(cause, context.bank.name);
      // These would fail every other source too.
      if (error instanceof TogmalError && ['model-unavailable', 'storage', 'damaged'].includes(error.code))
        throw error;
      messageBySource.set(source, getErrorMessage(error));
    }
  }
  return { messageBySource };
}

/** Keeps the files that a missing source needs. */
async function removeDownloadedFiles({ bank, paths }: SyncAccess, sources: PublicSource[]): Promise<void> {
  const listChecksums = (subset: PublicSource[]) =>
    subset.flatMap(({ files }) => files.map(({ sha256 }) => sha256));
  const neededChecksums = new Set(
    listChecksums(listMissingSources(sources, listSourceNames(bank, 'public'))),
  );
  const obsoletePaths = [
    ...listChecksums(sources)
      .filter((checksum) => !neededChecksums.has(checksum))
      .map((checksum) => join(paths.downloads, checksum)),
    // The embedding checkpoint of version 0.1.
    ...['', '-wal', '-shm'].map((suffix) => join(paths.bankCache, `fetch-progress.sqlite${suffix}`)),
  ];
  await Promise.all(obsoletePaths.map((path) => rm(path, { force: true }).catch(() => undefined)));
}

function describeFailures(
  bank: Database,
  sources: PublicSource[],
  { messageBySource, rateLimit }: SyncFailures,
): string {
  const storedCount = sources.length - listMissingSources(sources, listSourceNames(bank, 'public')).length;
  const scorer = getBankKind(bank) === 'full' ? 'them' : 'the built-in summary';
  const bankState = `The bank has ${storedCount} of the ${sources.length} sources, and scores come from ${scorer}. The next fetch adds only the rest.`;
  const failedSources = sources.filter((source) => messageBySource.has(source));
  return [
    rateLimit ? `${rateLimit.message} ${bankState}` : bankState,
    ...(failedSources.length > 0 ? [`${failedSources.length} of ${sources.length} sources failed:`] : []),
    ...failedSources.map((source) => `${source.title}: ${messageBySource.get(source)}`),
  ].join('\n');
}
