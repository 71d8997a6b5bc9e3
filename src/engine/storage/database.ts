import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { TogmalError } from '../../shared/errors.ts';
import { trackDeletions, type ErasureExemptions } from './erasure.ts';
import { translateStorageError } from './errors.ts';
import { restrictToOwner } from './permissions.ts';

export type Database = Sqlite.Database;

/** An SQL script, or a function for changes that SQL cannot express. All pending migrations share one transaction. */
export type Migration = string | ((db: Database) => void);

export interface DatabaseFormat {
  /** Name of the file type in error messages, e.g. "bank". */
  displayName: string;
  /** SQLite's `application_id` header field, which identifies the file type. */
  applicationId: number;
  /** `migrations[v]` upgrades a file from version v to v + 1. Released migrations must never change. */
  migrations: Migration[];
  /** Throws if this program cannot use `db`, although its format is current. */
  assertCompatible?(db: Database): void;
  /** Set for a file that holds the user's text. Its `migrations` must include `ERASURE_MIGRATION`. */
  erasureExemptions?: ErasureExemptions;
}

/**
 * Opens or creates a database. Throws before any write if the file is corrupt, belongs to another application or
 * has a newer format.
 */
export function openDatabase(path: string, format: DatabaseFormat): Database {
  let db: Database | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    db = new Sqlite(path, { timeout: 30_000 });
    const version = readFormatVersion(db, format);
    for (const suffix of ['', '-wal', '-shm']) restrictToOwner(path + suffix);
    db.pragma('secure_delete = ON');
    if (version < format.migrations.length) applyMigrations(db, format);
    format.assertCompatible?.(db);
    db.pragma('foreign_keys = ON');
    db.pragma('synchronous = FULL');
    db.pragma('journal_size_limit = 4194304');
    if (format.erasureExemptions) trackDeletions(db, format.erasureExemptions);
    return db;
  } catch (error) {
    db?.close();
    throw translateStorageError(error, path);
  }
}

function readFormatVersion(db: Database, { displayName, applicationId, migrations }: DatabaseFormat): number {
  // A single statement reads a consistent state, even while another process is creating the file.
  const {
    version,
    application: actualApplicationId,
    tables: tableCount,
  } = db
    .prepare<[], { version: number; application: number; tables: number }>(
      `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_user_version, pragma_application_id`,
    )
    .all()[0];
  if (actualApplicationId !== applicationId && tableCount > 0) {
    throw new TogmalError(
      'bad-file',
      `${db.name} is a database, but not a ToGMAL ${displayName}. It was not changed.`,
    );
  }
  if (version > migrations.length) {
    throw new TogmalError(
      'too-new',
      `${db.name} is a ${displayName} of format ${version}, and this version of ToGMAL reads up to format ${migrations.length}. Update ToGMAL; the file was not changed.`,
    );
  }
  return version;
}

/** A migration may touch no corrupt page, and would then write to a file that must be left as it is. */
function assertIntegrity(db: Database): void {
  const result = db.pragma('quick_check(1)', { simple: true });
  if (result !== 'ok') throw new Sqlite.SqliteError('quick_check failed', 'SQLITE_CORRUPT');
}

function applyMigrations(db: Database, format: DatabaseFormat): void {
  if (readFormatVersion(db, format) > 0) assertIntegrity(db);
  // A 16 KiB page holds ten vectors; the default page size holds two.
  db.pragma('page_size = 16384');
  // Readers never wait for the writer in WAL mode.
  db.pragma('journal_mode = WAL');
  db.transaction(() => {
    for (const migration of format.migrations.slice(readFormatVersion(db, format))) {
      if (typeof migration === 'string') db.exec(migration);
      else migration(db);
    }
    db.pragma(`application_id = ${format.applicationId}`);
    db.pragma(`user_version = ${format.migrations.length}`);
  }).immediate();
}

/** Changes whenever another connection has committed. */
export function readDataVersion(db: Database): number {
  return db.pragma('data_version', { simple: true }) as number;
}

/**
 * Commits the writes of the async `callback`, or rolls them back if it throws. For jobs only: it needs exclusive
 * use of the connection.
 */
export async function runInTransaction<Result>(
  db: Database,
  callback: () => Promise<Result>,
): Promise<Result> {
  db.exec('BEGIN IMMEDIATE');
  try {
    const result = await callback();
    db.exec('COMMIT');
    return result;
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK');
  }
}
