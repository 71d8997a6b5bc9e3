import { getErrorMessage } from '../../shared/errors.ts';
import { USER_FIT } from '../bank/user-fit.ts';
import type { Context } from '../features/context.ts';
import { listSuites } from '../features/suites/store.ts';
import type { Database } from '../storage/database.ts';
import { eraseDeletedContent, isErasurePending } from '../storage/erasure.ts';
import { getSystemErrorCode } from '../storage/errors.ts';
import { listSafetyCopies } from '../storage/home.ts';

/** Names of the cache entries that derive from public data alone. */
const PUBLIC_CACHE_NAME = /\bpublic\b|^outside-prompts$|^everyday-vectors$/;

/** Connections on which an erasure failed, e.g. on a full disk. It stays pending for the next process. */
const failedConnections = new WeakSet<Database>();

function eraseDatabase(db: Database | undefined, timeoutMs: number, purgeCache?: () => void): boolean {
  if (!db?.open || failedConnections.has(db)) return false;
  try {
    if (!isErasurePending(db)) return false;
    purgeCache?.();
    return eraseDeletedContent(db, timeoutMs);
  } catch (error) {
    failedConnections.add(db);
    // The next operation on a corrupt database reports it.
    if (!/^SQLITE_(CORRUPT|NOTADB)/.test(getSystemErrorCode(error)))
      console.error(
        `togmal: removed text could not yet be erased from ${db.name}: ${getErrorMessage(error)}`,
      );
    return false;
  }
}

/**
 * Completes the pending erasures of the open databases, waiting up to `timeoutMs` for locks, and emits
 * `text-erased`. It runs after every operation, so an operation only has to delete its rows.
 */
export function eraseRemovedText(
  context: Pick<Context, 'openDatabases' | 'workspace' | 'cache' | 'vectorCache' | 'paths' | 'emit'>,
  { includesBank, timeoutMs }: { includesBank: boolean; timeoutMs: number },
): void {
  const { openDatabases, cache, vectorCache, paths, emit } = context;
  const { bank, workspace } = openDatabases;
  // A cached vector cannot be traced to its origin, so only those of the current suites survive an erasure.
  const purgeVectors = () =>
    vectorCache.retainOnly(() =>
      listSuites(context.workspace).flatMap(({ cases }) => cases.map(({ prompt }) => prompt)),
    );
  const isWorkspaceErased = eraseDatabase(workspace?.db, timeoutMs, purgeVectors);
  const isBankErased =
    includesBank &&
    eraseDatabase(bank, timeoutMs, () => {
      purgeVectors();
      const userRevision = bank && USER_FIT.getRevision(bank);
      cache.purge((name, revision) => !PUBLIC_CACHE_NAME.test(name) && revision !== userRevision);
    });
  if (isWorkspaceErased || isBankErased)
    emit({ type: 'text-erased', safetyCopies: listSafetyCopies(paths.home) });
}
