import type { Database } from '../storage/database.ts';
import type { Partition } from './schema.ts';

export const listSourceNames = (db: Database, layer: Partition): string[] =>
  db
    .prepare<[Partition], string>('SELECT name FROM sources WHERE layer = ? ORDER BY rowid')
    .pluck()
    .all(layer);

/** The bank's spelling of a source's name, which it compares without case. */
export const findSourceName = (db: Database, name: string): string | undefined =>
  db.prepare<[string], string>('SELECT name FROM sources WHERE name = ?').pluck().get(name);

/** Deletes the source's questions, vectors and outcomes with it. */
export function deleteSource(db: Database, name: string): void {
  db.prepare('DELETE FROM sources WHERE name = ?').run(name);
}

/** Changes if the source `name` is replaced, as by a restore. */
export const readSourceFingerprint = (db: Database, name: string): string =>
  JSON.stringify(
    db.prepare('SELECT count(*), min(id), max(id) FROM questions WHERE source = ?').raw().get(name),
  );
