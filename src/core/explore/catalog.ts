import type { OutcomeTable } from '../datasets/corpus.ts';

/**
 * All browsable rows in columnar layout: the public questions or the summary's topic groups, then the user's
 * questions. It contains no text, so the renderer can hold all of it in memory and filter it without calling the
 * engine.
 */
export interface Catalog {
  /** Matches the revision of the map computed from this catalog. */
  revision: string;
  /** Negative for a topic group. */
  ids: Int32Array;
  /** Number of questions that each row represents: 1, except for a topic group. */
  questions: Int32Array;
  difficulty: Float32Array;
  sources: string[];
  source: Int32Array;
  domains: string[];
  domain: Int32Array;
  /** Indexes into `TASK_KINDS`; -1 for a user's question. */
  kind: Int8Array;
  /** Rows that also belong to a user source, because that source added outcomes to them. */
  repeats: { row: number; source: number }[];
  outcomes: OutcomeTable;
}

/** An averaged or partial outcome is a failure when `score` is below 0.5. */
export const isFailure = (score: number): boolean => score < 0.5;

/** The score of model `name` on every row; NaN where it has no outcome. */
export function getModelScores({ outcomes, ids }: Catalog, name: string): Float32Array {
  const { start, model, score } = outcomes;
  const modelIndex = outcomes.models.indexOf(name);
  const scores = new Float32Array(ids.length).fill(NaN);
  for (let row = 0; row < ids.length; row++) {
    for (let index = start[row]; index < start[row + 1]; index++)
      if (model[index] === modelIndex) scores[row] = score[index];
  }
  return scores;
}

/** Returns a function that maps an id to its row, or to -1 if the id is unknown. */
export function createRowLookup({ ids }: Pick<Catalog, 'ids'>): (id: number) => number {
  const minId = ids.reduce((a, b) => Math.min(a, b), 0);
  const maxId = ids.reduce((a, b) => Math.max(a, b), 0);
  const rows = new Int32Array(maxId - minId + 1).fill(-1);
  ids.forEach((id, row) => (rows[id - minId] = row));
  return (id) => rows[id - minId] ?? -1;
}

/** Counts the models that answered `row` and those that failed it. */
export function countOutcomes(
  { start, score }: OutcomeTable,
  row: number,
): { answered: number; failed: number } {
  let failed = 0;
  for (let index = start[row]; index < start[row + 1]; index++) failed += Number(isFailure(score[index]));
  return { answered: start[row + 1] - start[row], failed };
}
