import { decodeCbor, encodeCbor } from '../storage/bytes.ts';
import type { Database } from '../storage/database.ts';

/**
 * The outcomes of one stored row, as alternating `models.id` and score values. A model has one pair per run.
 * They are stored as one CBOR array per row, because one SQL row per outcome is too slow for millions of outcomes.
 */
export type OutcomeRuns = number[];

export const decodeRuns = (bytes: Uint8Array): OutcomeRuns => decodeCbor(bytes) as OutcomeRuns;

/** The stored model names by `models.id`, before merges. */
export const readStoredModelNames = (db: Database): Map<number, string> =>
  new Map(db.prepare<[], [number, string]>('SELECT id, name FROM models').raw().all());

/** The returned function gives the runs of the row `questionId`; empty if it has only a success rate. */
export function prepareRunsLookup(db: Database): (questionId: number) => OutcomeRuns {
  const select = db.prepare<[number], Buffer>('SELECT runs FROM outcomes WHERE question = ?').pluck();
  return (questionId) => {
    const bytes = select.get(questionId);
    return bytes ? decodeRuns(bytes) : [];
  };
}

/** The returned function replaces all runs of the row `questionId`. */
export function prepareRunsUpdate(db: Database): (questionId: number, runs: OutcomeRuns) => void {
  const upsert = db.prepare('INSERT OR REPLACE INTO outcomes VALUES (?, ?)');
  const remove = db.prepare('DELETE FROM outcomes WHERE question = ?');
  return (questionId, runs) =>
    void (runs.length > 0 ? upsert.run(questionId, encodeCbor(runs)) : remove.run(questionId));
}

/** The returned function converts `outcomes` to one run per entry, and registers new model names. */
export function prepareRunsPacking(db: Database) {
  const upsert = db
    .prepare<[string], number>(
      'INSERT INTO models (name) VALUES (?) ON CONFLICT DO UPDATE SET name = name RETURNING id',
    )
    .pluck();
  const modelIds = new Map<string, number>();
  return (outcomes: Iterable<readonly [model: string, score: number]>): OutcomeRuns => {
    const runs: OutcomeRuns = [];
    for (const [model, score] of outcomes) {
      if (!(score >= 0 && score <= 1))
        throw new RangeError(`Score ${score} of "${model}" is outside [0, 1].`);
      let modelId = modelIds.get(model);
      if (modelId === undefined) modelIds.set(model, (modelId = upsert.all(model)[0]));
      runs.push(modelId, score);
    }
    return runs;
  };
}

/** Deletes the names of models that have no outcome left. */
export function deleteUnusedModelNames(db: Database): void {
  const isUsed: boolean[] = [];
  for (const bytes of db.prepare<[], Buffer>('SELECT runs FROM outcomes').pluck().iterate()) {
    const runs = decodeRuns(bytes);
    for (let index = 0; index < runs.length; index += 2) isUsed[runs[index]] = true;
  }
  const remove = db.prepare('DELETE FROM models WHERE id = ?');
  for (const modelId of readStoredModelNames(db).keys()) if (!isUsed[modelId]) remove.run(modelId);
}
