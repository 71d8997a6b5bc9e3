// Secure deletion. `PRAGMA secure_delete` zeroes a deleted row, but copies of it remain in the write-ahead log, in
// FTS5 segments, and in the unused space of rebalanced B-tree pages. Triggers therefore count each deletion in the
// transaction that makes it, and `eraseDeletedContent` later rewrites the file, even after a crash in between.
import type { Database, Statement } from 'better-sqlite3';
import { getSystemErrorCode } from './errors.ts';

/**
 * By table, an SQL condition on the `old` row under which deleting or updating it needs no erasure; `true` exempts
 * every row. All other tables are tracked.
 */
export type ErasureExemptions = Record<string, string | true>;

interface ErasureCounts {
  requested: number;
  vacuumed: number;
  checkpointed: number;
}

/** An existing file starts with a pending erasure, because format 1 left deleted rows in place. */
export const ERASURE_MIGRATION = `
  CREATE TABLE erasure (requested INTEGER NOT NULL, vacuumed INTEGER NOT NULL, checkpointed INTEGER NOT NULL) STRICT;
  INSERT INTO erasure SELECT user_version > 0, 0, 0 FROM pragma_user_version;`;

const REQUEST_SQL = 'UPDATE erasure SET requested = requested + 1';

/** Prepared once per connection, because the counts are read after every operation. */
const countStatements = new WeakMap<Database, Statement<[], ErasureCounts>>();

const quoteIdentifier = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** Creates temporary triggers that request an erasure when `db` deletes a row or overwrites a text column. */
export function trackDeletions(db: Database, exemptions: ErasureExemptions): void {
  const tables = db
    .prepare<[], string>(
      `SELECT name FROM pragma_table_list
       WHERE schema = 'main' AND type = 'table' AND name != 'erasure' AND name NOT LIKE 'sqlite%'`,
    )
    .pluck()
    .all();
  const selectTextColumns = db
    .prepare<[string], string>("SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'")
    .pluck();
  for (const table of tables) {
    const exemption = exemptions[table] ?? 'FALSE';
    const columns = selectTextColumns.all(table).map(quoteIdentifier);
    if (exemption === true || columns.length === 0) continue;
    const isOverwritten = columns
      .map((column) => `(old.${column} NOTNULL AND old.${column} IS NOT new.${column})`)
      .join(' OR ');
    const target = `main.${quoteIdentifier(table)}`;
    db.exec(`
      CREATE TEMP TRIGGER ${quoteIdentifier(`${table}_deleted`)} AFTER DELETE ON ${target}
        WHEN NOT (${exemption}) BEGIN ${REQUEST_SQL}; END;
      CREATE TEMP TRIGGER ${quoteIdentifier(`${table}_overwritten`)} AFTER UPDATE OF ${columns.join()} ON ${target}
        WHEN NOT (${exemption}) AND (${isOverwritten}) BEGIN ${REQUEST_SQL}; END;`);
  }
  countStatements.set(db, db.prepare<[], ErasureCounts>('SELECT * FROM erasure'));
}

function readErasureCounts(db: Database): ErasureCounts {
  return countStatements.get(db)?.get() ?? { requested: 0, vacuumed: 0, checkpointed: 0 };
}

/** For a change that fires no trigger, such as overwriting the whole database. */
export function requestErasure(db: Database): void {
  db.exec(REQUEST_SQL);
}

/** Runs `write` without requesting an erasure, for deletions that the user did not ask for. Needs a transaction. */
export function runWithoutErasure(db: Database, write: () => void): void {
  const { requested } = readErasureCounts(db);
  write();
  db.prepare('UPDATE erasure SET requested = ?').run(requested);
}

export function isErasurePending(db: Database): boolean {
  const { requested, checkpointed } = readErasureCounts(db);
  return requested > checkpointed;
}

/** Merging an FTS5 index into one segment drops the terms of deleted rows. */
function optimizeFullTextIndexes(db: Database): void {
  const tables = db
    .prepare<[], string>("SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5%'")
    .pluck()
    .all();
  for (const table of tables.map(quoteIdentifier))
    db.exec(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
}

/**
 * Rewrites `db` without its deleted content and truncates its write-ahead log. Returns false, leaving the erasure
 * pending, if another connection holds a lock or an older snapshot for more than `timeoutMs`.
 */
export function eraseDeletedContent(db: Database, timeoutMs: number): boolean {
  if (db.inTransaction) return false;
  const { requested, vacuumed } = readErasureCounts(db);
  const previousTimeoutMs = db.pragma('busy_timeout', { simple: true }) as number;
  db.pragma(`busy_timeout = ${timeoutMs}`);
  try {
    if (vacuumed < requested) {
      optimizeFullTextIndexes(db);
      db.exec('VACUUM');
      db.prepare('UPDATE erasure SET vacuumed = max(vacuumed, ?)').run(requested);
    }
    if (db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0) return false;
    db.prepare('UPDATE erasure SET checkpointed = max(checkpointed, ?)').run(requested);
    return true;
  } catch (error) {
    if (getSystemErrorCode(error).startsWith('SQLITE_BUSY')) return false;
    throw error;
  } finally {
    db.pragma(`busy_timeout = ${previousTimeoutMs}`);
  }
}
