import { resolve, sep } from 'node:path';
import { type Cell, getCellText, isRecord } from '../../../tables/cell.ts';
import { parseNestedCell } from '../../../tables/nested-cells.ts';
import { appendOptions, extractOptions, extractPrompt } from '../../../tables/prompt-cell.ts';
import type { LogReader, LogRow } from '../log-reader.ts';

/** lighteval writes `details/<model>/<time>/details_<task>_<time>.parquet`. */
const DETAILS_FILE_PATTERN = /^details_(.+)_(\d{4}-\d\d-\d\dT[\d.-]+)\.parquet$/;

/** The model's name may span two directories, as in `org/model`. */
function getModelName(path: string): string | undefined {
  const directories = resolve(path).split(sep).slice(0, -1);
  const detailsIndex = directories.lastIndexOf('details');
  const isInRunDirectory = detailsIndex >= 0 && /^\d{4}-\d\d-\d\dT/.test(directories.at(-1) ?? '');
  return (isInRunDirectory && directories.slice(detailsIndex + 1, -1).join('/')) || undefined;
}

export const lightevalReader: LogReader = {
  name: 'lighteval',
  title: 'lighteval details',
  logNamePattern: DETAILS_FILE_PATTERN,
  async read(file) {
    const table = await file.readTable();
    const hasColumns = (...names: string[]) => names.every((name) => table.columns.includes(name));
    // Before version 0.10, the document's fields are columns of their own.
    const isFlat = hasColumns('example', 'full_prompt', 'metrics');
    if (!isFlat && !(hasColumns('doc', 'metric') && table.nestedColumns.includes('doc.query')))
      return undefined;
    const model = getModelName(file.path);
    const rows: LogRow[] = [];
    for await (const { number, cells, error } of table.rows()) {
      const [parsedDoc, metrics] = (isFlat ? [cells, cells.metrics] : [cells.doc, cells.metric]).map(
        parseNestedCell,
      );
      const doc = isRecord(parsedDoc) ? parsedDoc : {};
      const choices = extractOptions(doc.choices);
      const goldIndexes = [parseNestedCell(doc.gold_index) ?? []].flat();
      // A generative task lists only its accepted answers as choices, and some tasks only the options' letters.
      const hasOptions =
        goldIndexes.length < choices.length && !choices.every((choice) => /^\(?[A-Z]\)?$/.test(choice));
      rows.push({
        row: number,
        model,
        prompt: appendOptions(extractPrompt(doc.query ?? doc.example), hasOptions ? choices : []),
        answer: choices[Number(getCellText(goldIndexes[0]) || NaN)],
        scores: new Map<string, Cell>(Object.entries(isRecord(metrics) ? metrics : {})),
        error,
      });
    }
    const task = DETAILS_FILE_PATTERN.exec(file.name)?.[1].split('|').at(-2);
    return { rows, task, preferredMetrics: ['acc', 'extractive_match', 'em', 'qem', 'acc_norm'] };
  },
};
