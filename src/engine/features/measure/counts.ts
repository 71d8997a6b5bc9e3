import type { Database } from '../../storage/database.ts';
import { GRADE_SQL } from './response-store.ts';

export interface GradeCounts {
  passed: number;
  failed: number;
  ungraded: number;
}

/** Selects `GradeCounts` over a group of `measure_responses`. */
export const COUNTS_SQL = `count(*) FILTER (WHERE ${GRADE_SQL} = 1) AS passed,
  count(*) FILTER (WHERE ${GRADE_SQL} = 0) AS failed, count(*) FILTER (WHERE ${GRADE_SQL} ISNULL) AS ungraded`;

/** Null with no graded response. */
export const computeFailureRate = ({
  passed,
  failed,
}: Pick<GradeCounts, 'passed' | 'failed'>): number | null =>
  passed + failed === 0 ? null : failed / (passed + failed);

export interface CellCounts extends GradeCounts {
  item: number;
  model: number;
}

/** One entry for each item and model that has a response, ordered by item. With `item`, only that item's. */
export const listCellCounts = (db: Database, runId: string, item?: number): CellCounts[] =>
  db
    .prepare<object, CellCounts>(
      `SELECT item, model, ${COUNTS_SQL} FROM measure_responses
       WHERE run = :runId ${item === undefined ? '' : 'AND item = :item'} GROUP BY item, model`,
    )
    .all({ runId, item });

/** The cells with a graded response, with their failure rates. */
export const listGradedCells = (db: Database, runId: string) =>
  listCellCounts(db, runId).flatMap((cell) => {
    const failureRate = computeFailureRate(cell);
    return failureRate === null ? [] : [{ ...cell, failureRate }];
  });
