import { basename } from 'node:path';
import type { z } from 'zod';
import { openDatabase, type Database, type DatabaseFormat } from './database.ts';
import { ERASURE_MIGRATION } from './erasure.ts';
import { MEASUREMENT_MIGRATION } from './measurement-tables.ts';
import { assertStorable, decodeStored } from './stored-schema.ts';
import { migratePredictionsToColumns } from './workspace-migrations.ts';

export const WORKSPACE_FORMAT: DatabaseFormat = {
  displayName: 'workspace',
  applicationId: 0x54474d57,
  migrations: [
    `CREATE TABLE documents (
      position INTEGER PRIMARY KEY,
      collection TEXT NOT NULL,
      id TEXT NOT NULL,
      json TEXT NOT NULL,
      UNIQUE (collection, id)
    ) STRICT`,
    migratePredictionsToColumns,
    ERASURE_MIGRATION,
    MEASUREMENT_MIGRATION,
  ],
  erasureExemptions: {
    // Grading rewrites these rows continually. They are deleted only with their run, which requests the erasure.
    measure_items: true,
    measure_responses: true,
    // These collections hold only ids and numbers, and change with every selection or slider movement.
    documents: "old.collection IN ('workbench', 'suite-choices', 'preset-choices', 'history-settings')",
  },
};

export interface CollectionDefinition<Document> {
  name: string;
  schema: z.ZodType<Document>;
}

const describeDocument = (db: Database, collection: string, id: string) =>
  `Document "${id}" of collection "${collection}" in ${basename(db.name)}`;

const decodeDocument = <Document>(
  db: Database,
  { name, schema }: CollectionDefinition<Document>,
  id: string,
  json: string,
) => decodeStored(schema, describeDocument(db, name, id), () => JSON.parse(json));

/** Decodes one document at a time, in insertion order. */
export function* iterateDocuments<Document>(
  db: Database,
  definition: CollectionDefinition<Document>,
): Generator<Document> {
  const rows = db
    .prepare<[string], { id: string; json: string }>(
      'SELECT id, json FROM documents WHERE collection = ? ORDER BY position',
    )
    .iterate(definition.name);
  for (const { id, json } of rows) yield decodeDocument(db, definition, id, json);
}

/** JSON documents keyed by id. Every read and write is validated against the collection's schema. */
export interface Collection<Document> {
  /** In insertion order; updating a document keeps its position. */
  list(): Document[];
  listIds(): string[];
  get(id: string): Document | undefined;
  put(id: string, document: Document): void;
  remove(id: string): void;
  clear(): void;
}

/**
 * The user's suites, presets, runs and history. They are in a separate database, so that saving one never waits
 * for a job that is writing to the bank.
 */
export class Workspace {
  readonly db: Database;
  readonly #onChange: (collection: string) => void;
  readonly #select;

  constructor(path: string, onChange: (collection: string) => void) {
    this.db = openDatabase(path, WORKSPACE_FORMAT);
    this.#onChange = onChange;
    this.#select = this.db
      .prepare<[string, string], string>('SELECT json FROM documents WHERE collection = ? AND id = ?')
      .pluck();
  }

  /** Runs `callback` in an IMMEDIATE transaction, so no other process can write between its reads and writes. */
  runInTransaction<Result>(callback: () => Result): Result {
    return this.db.transaction(callback).immediate();
  }

  getCollection<Document>(definition: CollectionDefinition<Document>): Collection<Document> {
    const { name, schema } = definition;
    const executeWrite = (sql: string, ...values: string[]) => {
      this.db.prepare(sql).run(name, ...values);
      this.#onChange(name);
    };
    return {
      list: () => [...iterateDocuments(this.db, definition)],
      listIds: () =>
        this.db
          .prepare<[string], string>('SELECT id FROM documents WHERE collection = ? ORDER BY position')
          .pluck()
          .all(name),
      get: (id) => {
        const json = this.#select.get(name, id);
        return json === undefined ? undefined : decodeDocument(this.db, definition, id, json);
      },
      put: (id, document) => {
        const json = JSON.stringify(document);
        assertStorable(schema, describeDocument(this.db, name, id), JSON.parse(json));
        executeWrite(
          'INSERT INTO documents (collection, id, json) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json',
          id,
          json,
        );
      },
      remove: (id) => executeWrite('DELETE FROM documents WHERE collection = ? AND id = ?', id),
      clear: () => executeWrite('DELETE FROM documents WHERE collection = ?'),
    };
  }
}
