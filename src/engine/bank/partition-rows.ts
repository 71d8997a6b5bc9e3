import type { TaskKind } from '../../core/prompts/task-kind.ts';
import type { Database } from '../storage/database.ts';
import { orderBySource, listFittedSources } from './fitted-sources.ts';
import type { Partition } from './schema.ts';

/** The columns of a partition that search needs. A row's index in these arrays is its label in the vector index. */
export interface PartitionRows {
  ids: number[];
  difficulty: ArrayLike<number>;
  domain: string[];
  /** Null for a user's row. */
  kind: (TaskKind | null)[];
}

/** The columns of `rows` at `indexes`. */
export function selectPartitionRows(rows: PartitionRows, indexes: number[]): PartitionRows {
  const columns = Object.entries(rows) as [string, ArrayLike<unknown>][];
  return {
    ...rows,
    ...Object.fromEntries(columns.map(([name, values]) => [name, indexes.map((index) => values[index])])),
  };
}

/** The rows of `loadStoredRows`. Public rows are those of `sources` (default: the public fit's), in that order. */
export function loadPartitionRows(
  db: Database,
  partition: Partition,
  sources?: readonly string[],
): PartitionRows {
  if (partition === 'own') return loadStoredRows(db, partition);
  return db.transaction(() => {
    const json = db
      .prepare<[], string>(
        `SELECT json_group_array(source)
         FROM (SELECT source FROM questions WHERE layer = 'public' AND same_as IS NULL ORDER BY id)`,
      )
      .pluck()
      .all()[0];
    const source = JSON.parse(json) as string[];
    const indexes = orderBySource(
      [...source.keys()],
      sources ?? listFittedSources(db),
      (index) => source[index],
    );
    return selectPartitionRows(loadStoredRows(db, partition), indexes);
  })();
}

/** Every row of `partition` that can be a neighbor, ordered by id. */
function loadStoredRows(db: Database, partition: Partition): PartitionRows {
  // Transferring four JSON arrays from SQLite is several times faster than transferring one row per question.
  const [ids, difficulty, domain, kind] = db
    .prepare<[Partition], string[]>(
      `SELECT json_group_array(id), json_group_array(difficulty), json_group_array(domain), json_group_array(kind)
       FROM (SELECT id, difficulty, domain, kind FROM questions WHERE layer = ? AND same_as IS NULL ORDER BY id)`,
    )
    .raw()
    .all(partition)[0]
    .map((json): unknown => JSON.parse(json)) as [number[], number[], string[], PartitionRows['kind']];
  return { ids, difficulty, domain, kind };
}
