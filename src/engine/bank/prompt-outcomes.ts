import type { Database } from '../storage/database.ts';
import { createMergeResolver } from './models.ts';
import type { ModelOutcome, OutcomeReader } from './outcome-reader.ts';
import {
  readStoredModelNames,
  prepareRunsLookup,
  prepareRunsUpdate,
  deleteUnusedModelNames,
} from './outcome-runs.ts';
import type { Partition } from './schema.ts';

/** The user's source that holds the outcomes saved from Assess. */
export const RECORDED_SOURCE = 'recorded';

/** One source's row for a prompt. */
export interface PromptRow {
  id: number;
  layer: Partition;
  source: string;
  difficulty: number;
  successRate: number;
  /** Null for a rate from an unknown number of models; 0 for a guess. */
  modelsTested: number | null;
  /** Each model's mean score in this source, from 0 (wrong) to 1 (right). */
  outcomes: ModelOutcome[];
}

/** The returned function lists the rows of every source that has the identity digest, ordered by id. */
export function preparePromptRowLookup(
  db: Database,
  reader: OutcomeReader,
): (identity: string) => PromptRow[] {
  const selectRows = db.prepare<[string], Omit<PromptRow, 'outcomes'>>(
    `SELECT id, layer, source, difficulty, success_rate AS successRate, models_tested AS modelsTested
     FROM questions WHERE identity = ? ORDER BY id`,
  );
  return (identity) =>
    selectRows.all(identity).map((row) => ({ ...row, outcomes: reader.listOutcomes(row.id, 'row') }));
}

/**
 * Deletes the outcome of `model` that was saved for the identity digest, then its row and `RECORDED_SOURCE` if
 * they are empty. Returns false if there was no such outcome.
 */
export function deleteRecordedOutcome(db: Database, identity: string, model: string): boolean {
  const rowId = db
    .prepare<[string, string], number>(
      'SELECT id FROM questions WHERE identity = ? AND source = ? COLLATE NOCASE',
    )
    .pluck()
    .get(identity, RECORDED_SOURCE);
  if (rowId === undefined) return false;
  const [storedNames, resolveMerges] = [readStoredModelNames(db), createMergeResolver(db)];
  const runs = prepareRunsLookup(db)(rowId);
  const retainedRuns = runs.filter(
    (_, offset) => resolveMerges(storedNames.get(runs[offset - (offset % 2)]) ?? '') !== model,
  );
  if (retainedRuns.length === runs.length) return false;
  prepareRunsUpdate(db)(rowId, retainedRuns);
  if (retainedRuns.length === 0) db.prepare('DELETE FROM questions WHERE id = ?').run(rowId);
  db.prepare(
    'DELETE FROM sources WHERE name = ? AND NOT EXISTS (SELECT 1 FROM questions WHERE source = name)',
  ).run(RECORDED_SOURCE);
  deleteUnusedModelNames(db);
  return true;
}
