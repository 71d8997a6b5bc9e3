import type { Database } from './database.ts';

/** Values that change routinely are integers, because overwriting text requests an erasure of the file. */
export const MEASUREMENT_MIGRATION = `
  CREATE TABLE endpoints (
    name TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    key_env TEXT,                       -- the name of an environment variable, never a key
    allow_remote INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE measure_runs (
    id TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,          -- a digest of the items and of the definition
    definition TEXT NOT NULL,           -- JSON
    is_cancelled INTEGER NOT NULL DEFAULT 0,
    saved_source TEXT
  ) STRICT;

  CREATE TABLE measure_items (
    run TEXT NOT NULL REFERENCES measure_runs ON DELETE CASCADE,
    item INTEGER NOT NULL,              -- from 0
    is_selected INTEGER NOT NULL,       -- 0: a row of an audited file that is not in the sample
    row_number INTEGER NOT NULL,        -- in the file or suite; for a placement, the question's id in the bank
    difficulty REAL,                    -- with discrimination, a placement question's parameters
    discrimination REAL,
    predicted TEXT,                     -- JSON: a failure probability for each of the run's models
    grader TEXT,
    answer TEXT,
    prompt TEXT NOT NULL,
    PRIMARY KEY (run, item)
  ) STRICT;

  CREATE TABLE measure_responses (
    run TEXT NOT NULL,
    item INTEGER NOT NULL,
    model INTEGER NOT NULL,             -- an index into the run's models
    sample INTEGER NOT NULL,
    passed INTEGER,                     -- the grader's result; NULL: ungraded
    correction INTEGER,                 -- the user's, which takes precedence
    is_truncated INTEGER NOT NULL,
    is_reused INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL,
    request_key TEXT NOT NULL,          -- a digest of the endpoint, model, messages, settings and sample
    judge_key TEXT,
    error TEXT,
    reason TEXT NOT NULL,
    judge_reply TEXT,
    text TEXT NOT NULL,
    reasoning TEXT NOT NULL,
    PRIMARY KEY (run, item, model, sample),
    FOREIGN KEY (run, item) REFERENCES measure_items ON DELETE CASCADE
  ) STRICT;
  CREATE INDEX measure_responses_by_request ON measure_responses (request_key);
  CREATE INDEX measure_responses_by_judge ON measure_responses (judge_key) WHERE judge_key NOTNULL;`;

/** Parents first. */
const MEASUREMENT_TABLES = ['endpoints', 'measure_runs', 'measure_items', 'measure_responses'];

export const hasMeasurements = (db: Database): boolean =>
  MEASUREMENT_TABLES.some((table) => db.prepare(`SELECT 1 FROM ${table}`).get() !== undefined);

/** Replaces the endpoints and runs of `db` with those of `source`, without consent. Needs a transaction. */
export function replaceMeasurements(db: Database, source: Database): void {
  for (const table of MEASUREMENT_TABLES) {
    db.exec(`DELETE FROM ${table}`);
    const columns = db.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table);
    const insert = db.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => '?').join()})`);
    for (const row of source.prepare(`SELECT ${columns.join()} FROM ${table} ORDER BY rowid`).raw().iterate())
      insert.run(row);
  }
  db.exec('UPDATE endpoints SET allow_remote = 0');
}
