import type { TaskKind } from '../../core/prompts/task-kind.ts';
import type { Database } from '../storage/database.ts';
import { listFittedSources, listPendingSources, orderBySource } from './fitted-sources.ts';
import type { Partition } from './schema.ts';

// Read-only lists of the bank's questions, for browsing and export.

/** A question without its text. `size` is 1, as against a topic group's. */
export interface QuestionEntry {
  id: number;
  size: number;
  difficulty: number;
  source: string;
  domain: string;
  kind: TaskKind | null;
}

/** Stably sorts the public `rows` into the order of the fit's corpus, followed by pending sources. */
function sortInBankOrder<Row extends { source: string }>(db: Database, rows: Row[]): Row[] {
  const publicSources = [...listFittedSources(db), ...listPendingSources(db)];
  return orderBySource(rows, publicSources, ({ source }) => source).concat(
    rows.filter(({ source }) => !publicSources.includes(source)),
  );
}

/** Every question once: public ones first, by source, then by id. */
export const listQuestions = (db: Database): QuestionEntry[] =>
  sortInBankOrder(
    db,
    db
      .prepare<[], QuestionEntry>(
        'SELECT id, 1 AS size, difficulty, source, domain, kind FROM questions WHERE same_as IS NULL ORDER BY layer DESC, id',
      )
      .all(),
  );

/** For each row that repeats a question: that question's id, and the row's source. */
export const listRepeats = (db: Database): { id: number; source: string }[] =>
  db
    .prepare<[], { id: number; source: string }>(
      'SELECT same_as AS id, source FROM questions WHERE same_as NOTNULL',
    )
    .all();

/** By question id, the ids of the rows that repeat it. */
export const listRepeatIds = (db: Database): Map<number, number[]> =>
  new Map(
    db
      .prepare<[], [number, string]>(
        'SELECT same_as, json_group_array(id) FROM questions WHERE same_as NOTNULL GROUP BY same_as',
      )
      .raw()
      .all()
      .map(([id, json]) => [id, JSON.parse(json) as number[]]),
  );

/** Every stored row, repeats included: public ones first, by source, then by id. */
export const listRowIds = (db: Database): number[] =>
  sortInBankOrder(
    db,
    db
      .prepare<[], { id: number; source: string }>('SELECT id, source FROM questions ORDER BY layer DESC, id')
      .all(),
  ).map(({ id }) => id);

/** The questions of these public sources, easiest first. */
export const listIdsByDifficulty = (db: Database, sources: string[]): number[] =>
  db
    .prepare<[string], number>(
      `SELECT id FROM questions WHERE layer = 'public' AND same_as IS NULL
 AND source IN (SELECT value FROM json_each(?)) ORDER BY difficulty, identity`,
    )
    .pluck()
    .all(JSON.stringify(sources));

/** The questions that these sources hold or repeat. */
export const listQuestionIdsOfSources = (db: Database, sources: string[]): number[] =>
  db
    .prepare<[string], number>(
      'SELECT DISTINCT coalesce(same_as, id) FROM questions WHERE source IN (SELECT value FROM json_each(?))',
    )
    .pluck()
    .all(JSON.stringify(sources));

/** Questions of one layer, or of both. Rows that repeat a question do not count. */
export const countQuestions = (db: Database, layer: Partition | null = null): number =>
  db
    .prepare<[Partition | null], number>(
      'SELECT count(*) FROM questions WHERE same_as ISNULL AND layer = coalesce(?, layer)',
    )
    .pluck()
    .all(layer)[0];
