import { groupBy } from '../../../core/math/records.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { computeIdentityDigest } from '../../bank/digest.ts';
import { canonicalizeModelName } from '../../bank/model-names.ts';
import type { Database } from '../../storage/database.ts';
import type { Context } from '../context.ts';
import { importRows, type ImportReport } from '../importing/store/import-rows.ts';
import type { UserRow } from '../importing/store/user-row.ts';
import { listGradedCells } from './counts.ts';
import { ensurePredictions } from './predict.ts';
import { getRun, iterateItems, updateRun, type Run } from './run-store.ts';

/** One row for each distinct prompt with a grade. A model's outcome is the fraction of its graded responses that pass. */
function buildUserRows(db: Database, run: Run): UserRow[] {
  const cellsByItem = groupBy(listGradedCells(db, run.id), ({ item }) => item);
  const items = [...iterateItems(db, run.id)].filter(({ item }) => cellsByItem.has(item));
  return Array.from(groupBy(items, ({ prompt }) => computeIdentityDigest(prompt)).values(), (repeats) => {
    const cells = repeats.flatMap(({ item }) => cellsByItem.get(item) ?? []);
    const outcomes = new Map<string, number>();
    for (const [name, modelCells] of groupBy(cells, ({ model }) =>
      canonicalizeModelName(run.models[model].label),
    )) {
      const sumCounts = (field: 'passed' | 'failed') =>
        modelCells.reduce((sum, cell) => sum + cell[field], 0);
      outcomes.set(name, sumCounts('passed') / (sumCounts('passed') + sumCounts('failed')));
    }
    const [{ prompt, answer, grader }] = repeats;
    return { prompt, answer, grader, outcomes };
  });
}

export async function saveRun(
  context: Context,
  run: Run,
  source: string,
  report: ReportProgress,
): Promise<ImportReport> {
  const { db } = context.workspace;
  const rows = buildUserRows(db, run);
  if (rows.length === 0)
    throw new TogmalError('invalid-input', `"${run.name}" has no graded response to save.`);
  await ensurePredictions(context, run, report);
  const importReport = await importRows(context, { source, rows }, report);
  updateRun(db, getRun(db, run.id), { savedSource: importReport.sources[0] });
  return importReport;
}
