import { encodeCbor } from '../../storage/bytes.ts';
import type { Database } from '../../storage/database.ts';

/** Replaces one SQL row per outcome with one per question. Every run keeps its exact score. */
export function packOutcomes(db: Database): void {
  db.exec(`
    ALTER TABLE questions ADD COLUMN grader TEXT;  -- how to compare a response with the answer
    ALTER TABLE outcomes RENAME TO unpacked_outcomes;

    -- Names as imported, before merges. An id is never reused, so readers may cache names by id.
    CREATE TABLE models (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE) STRICT;
    INSERT INTO models (name) SELECT DISTINCT model FROM unpacked_outcomes;

    CREATE TABLE outcomes (
      question INTEGER PRIMARY KEY REFERENCES questions ON DELETE CASCADE,
      runs BLOB NOT NULL              -- a CBOR array: model id and score, for each run
    ) STRICT;
  `);
  const selectRuns = db
    .prepare<[number], [number, number]>(
      'SELECT id, score FROM unpacked_outcomes JOIN models ON name = model WHERE question = ? ORDER BY model, run',
    )
    .raw();
  const insert = db.prepare('INSERT INTO outcomes VALUES (?, ?)');
  for (const id of db.prepare<[], number>('SELECT DISTINCT question FROM unpacked_outcomes').pluck().all())
    insert.run(id, encodeCbor(selectRuns.all(id).flat()));
  db.exec('DROP TABLE unpacked_outcomes');
}
