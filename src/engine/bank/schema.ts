import { basename } from 'node:path';
import { z } from 'zod';
import { TogmalError } from '../../shared/errors.ts';
import { ENCODER } from '../encoders/encoder-spec.ts';
import type { Database, DatabaseFormat } from '../storage/database.ts';
import { ERASURE_MIGRATION } from '../storage/erasure.ts';
import { packOutcomes } from './migrations/pack-outcomes.ts';
import { resolveNameCollisions } from './migrations/resolve-name-collisions.ts';
import { trackSyncState } from './migrations/track-sync-state.ts';

export type Partition = 'public' | 'own';

export const partitionSchema = z.enum(['public', 'own']);
export const bankKindSchema = z.enum(['summary', 'full']);

function assertSameEncoder(db: Database): void {
  const encoderId = db
    .prepare<[], string>("SELECT value FROM metadata WHERE key = 'encoder_id'")
    .pluck()
    .get();
  if (encoderId === ENCODER.id) return;
  throw new TogmalError(
    'incompatible',
    `The vectors in ${basename(db.name)} come from encoder "${encoderId ?? 'unknown'}", and this version of ToGMAL uses "${ENCODER.id}". Open the bank with the version that wrote it; the file was not changed.`,
  );
}

export const BANK_FORMAT: DatabaseFormat = {
  displayName: 'bank',
  applicationId: 0x54474d42,
  migrations: [
    `
    CREATE TABLE sources (
      name TEXT PRIMARY KEY COLLATE NOCASE,
      layer TEXT NOT NULL CHECK (layer IN ('public', 'own'))
    ) STRICT;

    CREATE TABLE questions (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      layer TEXT NOT NULL,
      source TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
      key TEXT NOT NULL,              -- the source's own id for the question
      domain TEXT NOT NULL,
      subject TEXT,
      answer TEXT,
      identity TEXT NOT NULL,         -- a digest, equal for the same question
      stem TEXT NOT NULL,             -- a digest, equal within a group that no fold may part
      same_as INTEGER,                -- an own row that repeats this question, and only adds outcomes to it
      difficulty REAL NOT NULL,
      success_rate REAL NOT NULL,
      models_tested INTEGER,          -- NULL: a rate from an unknown number of models; 0: a guess
      prompt TEXT NOT NULL            -- the text, then one line an option
    ) STRICT;
    CREATE INDEX questions_by_layer ON questions (layer, same_as, id, difficulty, domain, source);
    CREATE INDEX questions_by_source ON questions (source, difficulty);
    CREATE INDEX questions_by_identity ON questions (identity);
    CREATE INDEX questions_by_original ON questions (same_as) WHERE same_as IS NOT NULL;

    CREATE TABLE vectors (
      question INTEGER PRIMARY KEY REFERENCES questions ON DELETE CASCADE,
      vector BLOB NOT NULL,           -- 384 little-endian float32
      bare_vector BLOB                -- the same without the options, for a sample of questions
    ) STRICT;

    CREATE TABLE outcomes (
      question INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
      model TEXT NOT NULL,
      run TEXT NOT NULL,              -- a digest of the imported results that it came with; '' if public
      score REAL NOT NULL CHECK (score BETWEEN 0 AND 1),
      PRIMARY KEY (question, model, run)
    ) STRICT, WITHOUT ROWID;

    -- What the user has said of their own models.
    CREATE TABLE model_notes (model TEXT PRIMARY KEY, merged_into TEXT, resembles TEXT) STRICT;

    CREATE TABLE fits (name TEXT PRIMARY KEY, revision TEXT NOT NULL, data BLOB NOT NULL) STRICT;

    CREATE VIRTUAL TABLE questions_text USING fts5 (
      prompt, content = questions, content_rowid = id, tokenize = 'porter unicode61'
    );
    CREATE TRIGGER question_added AFTER INSERT ON questions BEGIN
      INSERT INTO questions_text (rowid, prompt) VALUES (new.id, new.prompt);
    END;
    CREATE TRIGGER question_removed AFTER DELETE ON questions BEGIN
      INSERT INTO questions_text (questions_text, rowid, prompt) VALUES ('delete', old.id, old.prompt);
    END;
    `,
    // The id is a literal, not `ENCODER.id`: it is the encoder of every format-1 bank.
    `
    CREATE TABLE metadata (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
    INSERT INTO metadata VALUES ('encoder_id', 'Xenova/all-MiniLM-L6-v2@751bff37:q8');
    `,
    packOutcomes,
    ERASURE_MIGRATION,
    resolveNameCollisions,
    // The task kind is NULL for a user's row.
    `
    ALTER TABLE questions ADD COLUMN kind TEXT;
    UPDATE questions SET kind = iif(source IN ('lsat', 'cruxeval'), 'puzzle', 'exam question') WHERE layer = 'public';
    DROP INDEX questions_by_layer;
    CREATE INDEX questions_by_layer ON questions (layer, same_as, id, difficulty, domain, source, kind);
    `,
    trackSyncState,
  ],
  erasureExemptions: {
    sources: "old.layer = 'public'",
    questions: "old.layer = 'public'",
    outcomes: true,
    fits: true,
    metadata: true,
  },
  assertCompatible: assertSameEncoder,
};
