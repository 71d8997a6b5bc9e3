import { copyToFloat32Array, viewAsBuffer } from '../storage/bytes.ts';
import type { Database } from '../storage/database.ts';
import { computeIdentityDigest } from './digest.ts';
import type { Partition } from './schema.ts';

/** A question whose vectors an earlier preprocessing computed. */
export interface StaleQuestion {
  id: number;
  prompt: string;
  hasStemOnlyVector: 0 | 1;
}

/** A missing vector is one that the current preprocessing leaves unchanged. */
export interface VectorUpdate extends StaleQuestion {
  vector?: Float32Array;
  stemOnlyVector?: Float32Array;
}

export const hasStaleVectors = (db: Database): boolean =>
  db.prepare('SELECT 1 FROM stale_vectors LIMIT 1').get() !== undefined;

export const listStaleQuestions = (db: Database, partition: Partition): StaleQuestion[] =>
  db
    .prepare<[Partition], StaleQuestion>(
      `SELECT id, prompt, bare_vector NOTNULL AS hasStemOnlyVector
       FROM stale_vectors JOIN vectors USING (question) JOIN questions ON id = question WHERE layer = ?`,
    )
    .all(partition);

/** Skips a question that was removed or replaced since it was listed. Must be called inside a transaction. */
export function applyVectorUpdates(db: Database, updates: VectorUpdate[]): void {
  const markFresh = db.prepare(
    'DELETE FROM stale_vectors WHERE question = (SELECT id FROM questions WHERE id = ? AND prompt = ?)',
  );
  const update = db.prepare(
    'UPDATE vectors SET vector = coalesce(?, vector), bare_vector = coalesce(?, bare_vector) WHERE question = ?',
  );
  for (const { id, prompt, vector, stemOnlyVector } of updates) {
    if (markFresh.run(id, prompt).changes > 0 && (vector ?? stemOnlyVector))
      update.run(vector && viewAsBuffer(vector), stemOnlyVector && viewAsBuffer(stemOnlyVector), id);
  }
}

/** The returned function gives the vector of a question with exactly the text `prompt`, unless it is stale. */
export function prepareVectorLookup(db: Database): (prompt: string) => Float32Array | undefined {
  const select = db
    .prepare<[string, string], Buffer>(
      `SELECT vector FROM questions JOIN vectors ON question = id
       WHERE identity = ? AND prompt = ? AND id NOT IN (SELECT question FROM stale_vectors)`,
    )
    .pluck();
  return (prompt) => {
    const bytes = select.get(computeIdentityDigest(prompt), prompt);
    return bytes && copyToFloat32Array(bytes);
  };
}
