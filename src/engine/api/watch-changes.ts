import type { Context } from '../features/context.ts';
import type { EngineEvent } from '../../shared/protocol.ts';
import { readDataVersion, type Database } from '../storage/database.ts';

const POLL_INTERVAL_MS = 500;

export interface ChangeWatcher {
  /** Starts watching each database that was opened since the previous call. */
  start(): void;
  checkForChanges(): void;
  stop(): void;
}

/** Polls SQLite's `data_version` and emits an event when another process commits to the bank or the workspace. */
export function watchChanges(context: Context): ChangeWatcher {
  const watched = new Map<Database, { version: number; event: EngineEvent }>();

  function watchDatabase(db: Database | undefined, event: EngineEvent): void {
    if (db?.open && !watched.has(db)) watched.set(db, { version: readDataVersionSafely(db), event });
  }

  function checkForChanges(): void {
    for (const [db, state] of watched) {
      const version = readDataVersionSafely(db);
      if (version === state.version) continue;
      state.version = version;
      context.emit(state.event);
    }
  }

  const timer = setInterval(checkForChanges, POLL_INTERVAL_MS).unref();
  return {
    start() {
      watchDatabase(context.openDatabases.bank, { type: 'bank-changed' });
      watchDatabase(context.openDatabases.workspace?.db, { type: 'workspace-changed', collection: null });
    },
    checkForChanges,
    stop() {
      clearInterval(timer);
      watched.clear();
    },
  };
}

/** Returns -1 for an unreadable database, so it counts as changed; the next operation on it reports the error. */
function readDataVersionSafely(db: Database): number {
  try {
    return readDataVersion(db);
  } catch {
    return -1;
  }
}
