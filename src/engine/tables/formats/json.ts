import { extname } from 'node:path';
import { getErrorMessage, TogmalError } from '../../../shared/errors.ts';
import { type Cell, type Cells, isRecord } from '../cell.ts';
import { detectTable } from '../grid.ts';
import { hasPromptColumnName } from '../header.ts';
import { tryParseJson, parseJsonText } from '../json-text.ts';
import { parseTurns } from '../prompt-cell.ts';
import type { ReadOptions, RowSource, TableRow } from '../table.ts';
import { readChunks, readLines, readText } from '../text-file.ts';

function toTableRow(value: Cell, number: number): TableRow {
  if (isRecord(value)) return { number, cells: value };
  if (typeof value === 'string') return { number, cells: { prompt: value } };
  if (parseTurns(value)) return { number, cells: { messages: value } };
  return { number, cells: {}, error: 'It is neither an object nor a text.' };
}

async function* readJsonLinesRows(path: string, encoding?: string): AsyncGenerator<TableRow> {
  for await (const { number, text } of readLines(path, encoding)) {
    if (text.startsWith('//')) continue;
    try {
      yield toTableRow(parseJsonText(text.trim().replace(/,$/, '')), number);
    } catch (error) {
      if (error instanceof TogmalError) throw error;
      yield { number, cells: {}, error: `${getErrorMessage(error).replace(/^it/, 'It')}.` };
    }
  }
}

/** Detects JSON Lines from the content, because users save JSON Lines as `.json` and arrays as `.jsonl`. */
export async function isJsonLines(path: string, encoding?: string): Promise<boolean> {
  for await (const firstChunk of readChunks(path, encoding)) {
    const [first = '', second] = firstChunk.trim().split(/[\r\n]+/, 2);
    if (/^(\[|\{\s*$)/.test(first)) return second !== undefined && parseTurns(first) !== undefined;
    return (
      extname(path).toLowerCase() !== '.json' || (second !== undefined && tryParseJson(first) !== undefined)
    );
  }
  return false;
}

/** Converts `{column: [values]}`, or pandas' default `{column: {index: value}}`, to rows. */
function transposeColumns(columns: Cells): Cells[] {
  const rows = new Map<string, [string, Cell][]>();
  for (const [column, values] of Object.entries(columns)) {
    for (const [index, value] of Object.entries(values as Cells)) {
      const row = rows.get(index) ?? [];
      row.push([column, value]);
      rows.set(index, row);
    }
  }
  return [...rows.values()].map((row) => Object.fromEntries(row));
}

/** The rows of `document`, in any pandas orientation or common hand-written layout. */
function extractRows(document: Cell): Cell[] {
  if (Array.isArray(document)) return document;
  if (!isRecord(document)) throw new Error('it holds no list of rows');
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) return [columns, ...data];

  const values = Object.values(document);
  const lists = values.filter((value) => Array.isArray(value)).sort((a, b) => b.length - a.length);
  const hasPromptKey = hasPromptColumnName(Object.keys(document));
  if (values.length > 0 && values.every(isRecord)) {
    const isColumnOriented = hasPromptKey || Object.keys(values[0]).every((key) => /^\d+$/.test(key));
    return isColumnOriented ? transposeColumns(document) : values;
  }
  const isColumnArrays =
    lists.length === values.length &&
    lists.every((list) => list.length === lists[0].length && !isRecord(list[0]));
  if (isColumnArrays) return transposeColumns(document);
  const isSingleRow = Object.entries(document).some(
    ([key, value]) =>
      hasPromptColumnName([key]) && (typeof value === 'string' || parseTurns(value) !== undefined),
  );
  return isSingleRow || lists.length === 0
    ? [document]
    : (lists.find((list) => isRecord(list[0])) ?? lists[0]);
}

export async function readJsonDocument(path: string, encoding?: string): Promise<Cell> {
  return parseJsonText(
    (await readText(path, encoding))
      .trim()
      .replace(/^```\w*/, '')
      .replace(/```$/, ''),
  );
}

export async function openRowSource(path: string, { encoding }: ReadOptions): Promise<RowSource> {
  if (await isJsonLines(path, encoding)) return { rows: () => readJsonLinesRows(path, encoding) };
  const list = extractRows(await readJsonDocument(path, encoding));
  if (list.length > 0 && list.every((row) => Array.isArray(row)) && !parseTurns(list[0])) {
    return detectTable(() => list.map((values, index) => ({ number: index + 1, values })));
  }
  return { rows: () => list.map((value, index) => toTableRow(value, index + 1)) };
}
