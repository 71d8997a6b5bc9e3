import { basename, dirname, parse, sep } from 'node:path';
import type { ColumnReport } from '../../../core/datasets/column-report.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { findColumn, formatColumnList } from '../../tables/column-names.ts';
import { toFileReadError } from '../../tables/read-errors.ts';
import type { Table } from '../../tables/table.ts';
import { extractAttempts, type ImportAttempt, type SkippedRow } from './attempts.ts';
import { findBatchPrompts } from './batch-requests.ts';
import { isModelName } from './column-kinds.ts';
import { buildColumnReports } from './column-report.ts';
import { OptionRequiredError, type ImportOptions } from './import-options.ts';
import type { Importer, InputFile, ParsedFile } from './importer.ts';
import { IMPORTERS } from './importers/index.ts';
import { createInputFile, resolveInputPaths } from './input-files.ts';
import { mergeAttempts } from './merge-attempts.ts';
import { findSharedPromptPrefix } from './shared-prefix.ts';
import { disambiguateSourceName, suggestSourceName } from './source-name.ts';
import type { UserRow } from './store/user-row.ts';

/** The detected format and column mapping of one file. */
export interface FileSummary extends Pick<ParsedFile, 'mapping' | 'metric'> {
  name: string;
  /** The importer's name and title; null while a required option is missing. */
  format: { name: string; title: string } | null;
  /** For a table: all its columns, and a workbook's sheets. */
  columns: string[];
  sheets: string[];
  metrics: string[];
  /** What became of each column of a table, or each metric of a log. */
  columnReports: ColumnReport[];
  /** The name of the file or column after which the model is named, if that does not look like a model's name. */
  placeholderModel?: string;
  notes: string[];
}

export interface ImportResults {
  /** Default source name, for rows that specify none. */
  source: string;
  files: FileSummary[];
  rows: UserRow[];
  /** Number of rows that duplicate an earlier row's prompt and model, and were averaged with it. */
  identical: number;
  sharedPrefix: string | null;
  skipped: SkippedRow[];
  /** The import option required to read the files. `rows` is empty until it is set. */
  needs: { choice: keyof ImportOptions; message: string } | null;
}

async function parseInputFile(
  file: InputFile,
  importOptions: ImportOptions,
): Promise<[Importer, ParsedFile]> {
  try {
    for (const importer of IMPORTERS) {
      const parsedFile = await importer.read(file, importOptions);
      if (parsedFile) return [importer, parsedFile];
    }
    throw new Error('it holds no results');
  } catch (error) {
    throw error instanceof OptionRequiredError ? error : toFileReadError(file.path, error);
  }
}

interface FileResults extends Pick<ParsedFile, 'task'>, Pick<ImportResults, 'needs' | 'skipped'> {
  summary: FileSummary;
  attempts: ImportAttempt[];
}

async function analyzeFile(path: string, importOptions: ImportOptions): Promise<FileResults> {
  const file = createInputFile(path, importOptions);
  let table: Table | undefined;
  let parsed: [Importer, ParsedFile] | undefined;
  function buildSummary(scales?: ReturnType<typeof extractAttempts>['scales']): FileSummary {
    const [importer, parsedFile] = parsed ?? [];
    const { mapping, metric, metrics = [], notes = [], placeholderModel } = parsedFile ?? {};
    const hasPlaceholder = placeholderModel !== undefined && importOptions.model === undefined;
    return {
      name: file.name,
      format: importer ? { name: importer.name, title: importer.title } : null,
      columns: table?.columns ?? [],
      sheets: table?.sheets ?? [],
      mapping,
      metric,
      metrics,
      columnReports: buildColumnReports(table, parsedFile, scales).map((report) => ({
        ...report,
        model: report.model && (importOptions.model ?? report.model),
      })),
      placeholderModel: hasPlaceholder && !isModelName(placeholderModel) ? placeholderModel : undefined,
      notes: [
        ...(table?.notes ?? []),
        ...notes,
        ...(hasPlaceholder && isModelName(placeholderModel)
          ? [`The model is named "${placeholderModel}" after the file.`]
          : []),
        ...[...(scales?.values() ?? [])].flatMap((scale) => scale.notes),
      ],
    };
  }
  try {
    parsed = await parseInputFile(
      { ...file, readTable: async () => (table = await file.readTable()) },
      importOptions,
    );
    const { attempts, skipped, scales } = extractAttempts(parsed[1], file.name, importOptions);
    return { summary: buildSummary(scales), attempts, skipped, task: parsed[1].task, needs: null };
  } catch (error) {
    if (!(error instanceof OptionRequiredError)) throw error;
    const summary = buildSummary();
    const needs = (table && describeBatchFile(path, table)) ?? {
      choice: error.choice,
      message: error.message,
    };
    return {
      summary: { ...summary, metrics: error.choice === 'metric' ? error.metrics : summary.metrics },
      attempts: [],
      skipped: [],
      needs,
    };
  }
}

/** For a batch API's file, says why it cannot be imported. */
function describeBatchFile(path: string, table: Table): ImportResults['needs'] {
  try {
    if (!findBatchPrompts(table)) return null;
  } catch (error) {
    throw toFileReadError(path, error);
  }
  return {
    choice: 'outcomeColumns',
    message: `${table.name} holds a batch's requests, which can be scored. To import it, add a column of outcomes.`,
  };
}

/** Throws if `inverted` names a column that no file has as an outcome, since the option would do nothing. */
function requireInvertedColumns(files: FileSummary[], { inverted = {} }: ImportOptions): void {
  const names = files.flatMap(({ columnReports }) =>
    columnReports.filter(({ role }) => role === 'outcome').map(({ name }) => name),
  );
  const unknownName = Object.keys(inverted).find((name) => findColumn(names, [name]) === undefined);
  if (unknownName === undefined) return;
  throw new TogmalError(
    'invalid-input',
    `"${unknownName}" is not read as outcomes, so it cannot be inverted. These are: ${formatColumnList(names)}.`,
  );
}

/**
 * Parses tables and logs into rows for the bank, with a summary of each file. Stops at the first option that it
 * cannot infer, and reports it in `needs`.
 */
export async function analyzeResultFiles(
  selectedPaths: string[],
  importOptions: ImportOptions,
  report?: ReportProgress,
): Promise<ImportResults> {
  const paths = await resolveInputPaths(selectedPaths);
  const fileResults: FileResults[] = [];
  for (const path of paths) {
    report?.({ step: 'Reading files', done: fileResults.length, total: paths.length });
    fileResults.push(await analyzeFile(path, importOptions));
    if (fileResults.at(-1)?.needs) break;
  }
  const requiredOption = fileResults.at(-1)?.needs ?? null;
  const files = fileResults.map(({ summary }) => summary);
  if (!requiredOption) requireInvertedColumns(files, importOptions);
  const names = fileResults.map(({ task, summary }) => task || parse(summary.name).name);
  const skipped = fileResults.flatMap((result) => result.skipped);
  const attempts = requiredOption ? [] : fileResults.flatMap((result) => result.attempts);

  const directoryName = basename(
    paths.some((path) => path.startsWith(selectedPaths[0] + sep))
      ? selectedPaths[0]
      : dirname(selectedPaths[0]),
  );
  const source = importOptions.source ?? suggestSourceName(names, directoryName);
  const prefix = findSharedPromptPrefix(attempts.map(({ prompt }) => prompt));
  const merged = mergeAttempts(
    attempts.map((attempt) => ({
      ...attempt,
      source: importOptions.source ?? (attempt.source ? disambiguateSourceName(attempt.source) : source),
      prompt:
        importOptions.stripPrefix && prefix ? attempt.prompt.slice(prefix.length).trim() : attempt.prompt,
    })),
  );
  return { source, files, ...merged, sharedPrefix: prefix, skipped, needs: requiredOption };
}

export function requireRows({ rows, skipped: [firstSkipped] }: ImportResults): void {
  if (rows.length > 0) return;
  throw new TogmalError(
    'bad-file',
    `No row has both a prompt and an outcome.${firstSkipped ? ` ${firstSkipped.file}, row ${firstSkipped.row}: ${firstSkipped.reason}` : ''}`,
  );
}

/** Non-interactive `analyzeResultFiles`: throws if an option is required or there are no rows. */
export async function readResultFiles(
  selectedPaths: string[],
  importOptions: ImportOptions = {},
  report?: ReportProgress,
): Promise<ImportResults> {
  const results = await analyzeResultFiles(selectedPaths, importOptions, report);
  if (results.needs) throw new OptionRequiredError(results.needs.choice, results.needs.message);
  requireRows(results);
  return results;
}
