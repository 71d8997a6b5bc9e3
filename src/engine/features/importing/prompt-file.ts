import { basename } from 'node:path';
import type { Cells } from '../../tables/cell.ts';
import { findPromptColumn, type PromptColumn } from '../../tables/prompt-column.ts';
import { toFileReadError } from '../../tables/read-errors.ts';
import type { ReadOptions, Table, TableRow } from '../../tables/table.ts';
import { findBatchPrompts } from './batch-requests.ts';
import type { InputFile } from './importer.ts';
import { LOG_READERS } from './importers/index.ts';
import { createInputFile, resolveInputPaths } from './input-files.ts';
import type { LogRow } from './log-reader.ts';

export interface PromptFileOptions extends ReadOptions {
  /** The column, dotted path or columns of the prompt. Naming one makes a log a plain table. */
  column?: string | string[];
}

export interface PromptFile {
  table: Table;
  /** Throws `invalid-input` if the table leaves the prompt column open. */
  getPromptColumn: () => PromptColumn;
}

async function readLog(file: InputFile): Promise<{ title: string; rows: LogRow[] } | undefined> {
  for (const reader of LOG_READERS) {
    const log = await reader.read(file);
    if (log) return { title: reader.title, rows: log.rows };
  }
  return undefined;
}

/** A table with one row for each distinct prompt of `logRows`. */
function buildLogTable(name: string, title: string, logRows: LogRow[]): Table {
  const rowsByPrompt = new Map<string, TableRow>();
  for (const { prompt, key = null, answer = null } of logRows) {
    if (!rowsByPrompt.has(prompt))
      rowsByPrompt.set(prompt, { number: rowsByPrompt.size + 1, cells: { id: key, prompt, answer } });
  }
  const rows = [...rowsByPrompt.values()];
  if (rows.length === 0) throw new Error('it holds no samples');
  return {
    name,
    columns: ['id', 'prompt', 'answer'].filter((column) => rows.some(({ cells }) => cells[column] !== null)),
    nestedColumns: [],
    rowCount: rows.length,
    sample: rows.slice(0, 500),
    notes: [`Read as: ${title}. Each distinct prompt is one row.`],
    sheets: [],
    async *rows() {
      yield* rows;
    },
  };
}

/** Opens the prompts of anything that an import reads (a table, a log, a directory of logs), or of a batch file. */
export async function openPromptFile(path: string, options: PromptFileOptions = {}): Promise<PromptFile> {
  const files = (await resolveInputPaths([path])).map((inputPath) => createInputFile(inputPath, options));
  try {
    const logs = [];
    // The table of a log has the column "prompt", which a form may send back as the selection.
    if ([undefined, 'prompt'].includes(options.column?.toString()))
      for (const file of files) logs.push(...[(await readLog(file)) ?? []].flat());
    if (logs.length > 0) {
      const table = buildLogTable(
        basename(path),
        logs[0].title,
        logs.flatMap(({ rows }) => rows),
      );
      const column = {
        name: 'prompt',
        parts: ['prompt'],
        optionColumns: [],
        read: ({ prompt }: Cells) => prompt as string,
      };
      return { table, getPromptColumn: () => column };
    }
    const table = await files[0].readTable();
    const batch = options.column === undefined ? findBatchPrompts(table) : undefined;
    return {
      table: { ...table, notes: [...table.notes, ...(batch?.notes ?? [])] },
      getPromptColumn: () => batch?.column ?? findPromptColumn(table, options.column),
    };
  } catch (error) {
    throw toFileReadError(path, error);
  }
}
