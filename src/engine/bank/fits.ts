import { basename } from 'node:path';
import type { Statement } from 'better-sqlite3';
import type { z } from 'zod';
import { encodeCbor, decodeCbor } from '../storage/bytes.ts';
import type { Database } from '../storage/database.ts';
import { assertStorable, decodeStored } from '../storage/stored-schema.ts';

/** A named row of the `fits` table: a `Data` value derived from the bank's rows and committed with them. */
export interface FitSlot<Data> {
  read(db: Database): Data | null;
  /** Changes with every write, so it is the cache key of data derived from the fit. Null if the slot is empty. */
  getRevision(db: Database): string | null;
  write(db: Database, data: Data, revision: string): void;
  clear(db: Database): void;
}

/** Prepared once per connection, because every scoring call reads a revision. */
const revisionStatements = new WeakMap<Database, Statement<[string], string>>();

function getRevisionStatement(db: Database): Statement<[string], string> {
  const statement =
    revisionStatements.get(db) ??
    db.prepare<[string], string>('SELECT revision FROM fits WHERE name = ?').pluck();
  revisionStatements.set(db, statement);
  return statement;
}

export function defineFitSlot<Data>(name: string, schema: z.ZodType<Data>): FitSlot<Data> {
  const describeFit = (db: Database) => `Fit "${name}" in ${basename(db.name)}`;
  return {
    read(db) {
      const data = db.prepare<[string], Buffer>('SELECT data FROM fits WHERE name = ?').pluck().get(name);
      return data ? decodeStored(schema, describeFit(db), () => decodeCbor(data)) : null;
    },
    getRevision: (db) => getRevisionStatement(db).get(name) ?? null,
    write(db, data, revision) {
      assertStorable(schema, describeFit(db), data);
      db.prepare('INSERT OR REPLACE INTO fits VALUES (?, ?, ?)').run(name, revision, encodeCbor(data));
    },
    clear(db) {
      db.prepare('DELETE FROM fits WHERE name = ?').run(name);
    },
  };
}
