import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { METRIC_COLUMNS, buildMetricRows } from '../../../core/evaluation/metric-rows.ts';
import { defineJsonObjectKind } from '../../storage/file-kinds.ts';
import { writeOutputFile } from '../../storage/output-file.ts';
import { writeTable } from '../../tables/write-table.ts';
import type { Context } from '../context.ts';
import { loadRunQuestions, getSavedRun, SCORED_FIELDS } from './saved-runs.ts';

const RUN_FILE_KIND = defineJsonObjectKind('an evaluation run', ['id', 'kind', 'settings']);

/** Writes the whole run if `path` ends in `.json`; any other table format gets one row per metric. */
export async function exportRunMetrics(
  { workspace }: Pick<Context, 'workspace'>,
  id: string,
  path: string,
): Promise<void> {
  const run = getSavedRun(workspace, id);
  if (extname(path).toLowerCase() === '.json')
    await writeOutputFile(path, RUN_FILE_KIND, (temporaryPath) =>
      writeFile(temporaryPath, JSON.stringify(run, null, 2)),
    );
  else await writeTable(path, { columns: METRIC_COLUMNS, rows: () => buildMetricRows(run) });
}

export async function exportRunQuestions(
  context: Pick<Context, 'bank' | 'workspace'>,
  id: string,
  path: string,
): Promise<void> {
  const { scored, withText: attachPrompt } = loadRunQuestions(context, id);
  await writeTable(path, {
    columns: ['prompt', ...SCORED_FIELDS],
    *rows() {
      for (const prediction of scored) yield { ...attachPrompt(prediction) };
    },
  });
}
