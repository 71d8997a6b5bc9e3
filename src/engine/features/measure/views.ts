// Read-only, paged views of a run.
import { resolveGrader } from '../../../core/grading/grade.ts';
import { computeMeanBy, groupBy } from '../../../core/math/records.ts';
import { computeAuroc } from '../../../core/metrics/auroc.ts';
import type { Database } from '../../storage/database.ts';
import { describeAgreement } from './agreement.ts';
import { listCellCounts, listGradedCells, type GradeCounts } from './counts.ts';
import { GRADE_SQL, ResponseStore, type ResponseId } from './response-store.ts';
import { getItem, iterateItems, type Run, type RunItem } from './run-store.ts';
import type { GridFilter, Page } from './schema.ts';

const EXCERPT_LENGTH = 300;

export const slicePage = <Row>(rows: readonly Row[], { offset, limit }: Page): Row[] =>
  rows.slice(offset, offset + limit);

/** `grader` is the one in effect, inferred if the item names none. */
const describeItem = (item: RunItem) => ({
  item: item.item,
  row: item.row,
  prompt: item.prompt,
  answer: item.answer ?? null,
  grader: item.grader ?? resolveGrader(item).name,
  predicted: item.predicted ?? null,
});

/** With only the first `EXCERPT_LENGTH` characters of the prompt. */
export const describeItemBriefly = (item: RunItem) => ({
  ...describeItem(item),
  prompt: item.prompt.slice(0, EXCERPT_LENGTH),
});

const hasResponse = (condition: string) =>
  `EXISTS (SELECT 1 FROM measure_responses AS responses WHERE responses.run = items.run AND responses.item = items.item AND ${condition})`;

const FILTER_SQL: Record<GridFilter, string> = {
  all: 'TRUE',
  failed: hasResponse(`${GRADE_SQL} = 0`),
  ungraded: hasResponse(`${GRADE_SQL} ISNULL`),
  mixed: `${hasResponse(`${GRADE_SQL} = 0`)} AND ${hasResponse(`${GRADE_SQL} = 1`)}`,
};

export function getGrid(db: Database, run: Run, filter: GridFilter, search: string, page: Page) {
  const items = db
    .prepare<[string, string], number>(
      `SELECT item FROM measure_items AS items
       WHERE run = ? AND is_selected AND ${FILTER_SQL[filter]} AND instr(lower(prompt), lower(?)) ORDER BY item`,
    )
    .pluck()
    .all(run.id, search);
  const rows = slicePage(items, page).map((item) => {
    const counts = listCellCounts(db, run.id, item);
    const cells = run.models.map((_, model): GradeCounts => {
      const { passed = 0, failed = 0, ungraded = 0 } = counts.find((cell) => cell.model === model) ?? {};
      return { passed, failed, ungraded };
    });
    return { ...describeItemBriefly(getItem(db, run.id, item)), cells };
  });
  return { total: items.length, rows };
}

export function getItemResponses(db: Database, run: Run, itemIndex: number) {
  const item = getItem(db, run.id, itemIndex);
  return {
    ...describeItem(item),
    ...describeAgreement(item.prompt, run.models, new ResponseStore(db, run.id).listByItem(itemIndex)),
  };
}

export function getUngradedQueue(db: Database, run: Run, page: Page) {
  const ids = db
    .prepare<[string], ResponseId>(
      `SELECT item, model, sample FROM measure_responses
       WHERE run = ? AND ${GRADE_SQL} ISNULL AND error ISNULL AND text != '' ORDER BY item, model, sample`,
    )
    .all(run.id);
  const responses = new ResponseStore(db, run.id);
  const rows = slicePage(ids, page).map((id) => ({
    ...describeItem(getItem(db, run.id, id.item)),
    response: responses.get(id),
  }));
  return { total: ids.length, rows };
}

export const listUngradedReasons = (db: Database, run: Run) =>
  db
    .prepare<[string], { reason: string; count: number }>(
      `SELECT reason, count(*) AS count FROM measure_responses
       WHERE run = ? AND ${GRADE_SQL} ISNULL GROUP BY reason ORDER BY count DESC LIMIT 5`,
    )
    .all(run.id);

/** The prompts that have a grade, each with the mean of its models' failure rates. */
export const listPromptFailureRates = (db: Database, run: Run) =>
  Array.from(
    groupBy(listGradedCells(db, run.id), ({ item }) => item),
    ([item, cells]) => ({
      prompt: getItem(db, run.id, item).prompt,
      failureRate: computeMeanBy(cells, ({ failureRate }) => failureRate),
    }),
  );

export function getSurprises(db: Database, run: Run, modelFilter: number | undefined, page: Page) {
  const predictions = new Map(
    Array.from(iterateItems(db, run.id), ({ item, predicted }) => [item, predicted]),
  );
  const cells = listGradedCells(db, run.id).flatMap(({ failureRate: measured, ...cell }) => {
    const predicted = predictions.get(cell.item)?.[cell.model];
    return predicted === undefined ? [] : [{ ...cell, predicted, measured }];
  });
  const models = [...groupBy(cells, ({ model }) => model)]
    .sort(([a], [b]) => a - b)
    .map(([model, rows]) => ({
      model,
      promptCount: rows.length,
      predicted: computeMeanBy(rows, ({ predicted }) => predicted),
      measured: computeMeanBy(rows, ({ measured }) => measured),
      auroc: computeAuroc(
        rows.map(({ predicted }) => predicted),
        rows.map(({ measured }) => measured),
      ),
    }));
  const sorted = cells
    .filter(({ model }) => model === (modelFilter ?? model))
    .sort((a, b) => Math.abs(b.measured - b.predicted) - Math.abs(a.measured - a.predicted));
  const rows = slicePage(sorted, page).map((cell) => ({
    ...describeItemBriefly(getItem(db, run.id, cell.item)),
    ...cell,
  }));
  return { models, total: sorted.length, rows };
}
