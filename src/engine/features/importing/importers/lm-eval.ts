import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type Cell, type Cells, isRecord, getCellText } from '../../../tables/cell.ts';
import { readJsonDocument } from '../../../tables/formats/json.ts';
import { withFileErrors } from '../../../tables/read-errors.ts';
import type { InputFile } from '../importer.ts';
import type { LogReader, LogRow } from '../log-reader.ts';
import { extractHarnessPrompt } from './harness-prompt.ts';

/** The harness writes `samples_<task>_<time>.jsonl` for each task, and one `results_<time>.json`. */
const SAMPLES_FILE_PATTERN = /^samples_(.+)_(\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl$/;
/** With `--output_path run.json`, the results file is `run_<time>.json`. */
const RESULTS_FILE_PATTERN = /^.+_(\d{4}-\d\d-\d\dT[\d.-]+)\.json$/;

/** The target of a task that generates text. That of a multiple-choice task is an index. */
function getAnswer({ target, filtered_resps: responses }: Cells): string | undefined {
  const isGenerated = Array.isArray(responses) && typeof responses[0] === 'string';
  return (isGenerated && getCellText(target)) || undefined;
}

/** Newer logs list each row's metrics; older ones only have them as numbers among the fields. */
function getMetricNames(cells: Cells): string[] {
  if (Array.isArray(cells.metrics))
    return cells.metrics.map(getCellText).filter((name) => Object.hasOwn(cells, name));
  return Object.keys(cells).filter(
    (name) => !['doc_id', 'target'].includes(name) && ['number', 'boolean'].includes(typeof cells[name]),
  );
}

/** The model in the results file with the same timestamp, or in the only one if the samples file was renamed. */
async function readModelName(file: InputFile): Promise<string | undefined> {
  const timestamp = SAMPLES_FILE_PATTERN.exec(file.name)?.[2];
  const names = (await readdir(dirname(file.path))).filter(
    (name) => RESULTS_FILE_PATTERN.test(name) && name.endsWith(`${timestamp ?? ''}.json`),
  );
  if (names.length === 0 || (names.length > 1 && timestamp === undefined)) return undefined;
  const path = join(dirname(file.path), names[0]);
  const results = await withFileErrors(path, () => readJsonDocument(path));
  return (isRecord(results) && getCellText(results.model_name)) || undefined;
}

export const lmEvalReader: LogReader = {
  name: 'lm-eval',
  title: 'lm-evaluation-harness log',
  logNamePattern: SAMPLES_FILE_PATTERN,

  async findSiblingLogs(path) {
    const timestamp = RESULTS_FILE_PATTERN.exec(basename(path))?.[1];
    if (timestamp === undefined) return [];
    const logs = (await readdir(dirname(path))).filter(
      (name) => SAMPLES_FILE_PATTERN.exec(name)?.[2] === timestamp,
    );
    if (logs.length === 0 && basename(path).startsWith('results_'))
      throw new Error('it holds only totals. Add the samples_*.jsonl files that --log_samples writes');
    return logs.sort().map((name) => join(dirname(path), name));
  },

  async read(file) {
    const table = await file.readTable();
    if (!['doc_id', 'doc', 'filtered_resps'].every((column) => table.columns.includes(column)))
      return undefined;
    const model = await readModelName(file);

    // A question has one row per answer filter. These are metrics of one attempt, not reruns.
    const rows = new Map<string, LogRow>();
    const attempts: { row: LogRow; filter: string; scores: [string, Cell][] }[] = [];
    for await (const { number, cells, error } of table.rows()) {
      const key = getCellText(cells.doc_id) || `line ${number}`;
      const getPrompt = () => (isRecord(cells.doc) ? extractHarnessPrompt(cells.doc, cells.arguments) : '');
      const row = rows.get(key) ?? {
        row: number,
        key,
        model,
        prompt: getPrompt(),
        answer: getAnswer(cells),
        scores: new Map(),
        error,
      };
      rows.set(key, row);
      if (!error)
        attempts.push({
          row,
          filter: getCellText(cells.filter),
          scores: getMetricNames(cells).map((name) => [name, cells[name]]),
        });
    }
    const hasFilters = new Set(attempts.map(({ filter }) => filter)).size > 1;
    for (const { row, filter, scores } of attempts) {
      for (const [name, value] of scores) row.scores.set(hasFilters ? `${name},${filter}` : name, value);
    }
    const preferredMetrics = ['acc', 'exact_match', 'exact_match,flexible-extract'];
    return {
      rows: [...rows.values()],
      preferredMetrics,
      missingModelMessage: `Which model is ${file.name} from? Name it, or add the run's results_<time>.json.`,
      task: SAMPLES_FILE_PATTERN.exec(file.name)?.[1],
    };
  },
};
