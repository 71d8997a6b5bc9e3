import { createWriteStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { TogmalError } from '../../shared/errors.ts';
import { EXPORT_EXTENSIONS } from '../../shared/file-types.ts';
import { getFileKindByExtension } from '../storage/file-kinds.ts';
import { checkOutputFile, writeOutputFile } from '../storage/output-file.ts';
import type { Cell } from './cell.ts';
import { ExactNumber } from './exact-number.ts';
import { escapeFormula } from './formulas.ts';
import { getFileExtension } from './open-table.ts';

export type OutputRow = Readonly<Record<string, Cell | undefined>>;

export interface OutputTable {
  columns: readonly string[];
  /** Called twice for Parquet, which needs each column's type before its values. */
  rows(): AsyncIterable<OutputRow> | Iterable<OutputRow>;
}

/** Yields each row as an array of values in column order. */
type RowValuesReader = () => AsyncIterable<Cell[]>;
type TableWriter = (path: string, columns: readonly string[], readValues: RowValuesReader) => Promise<void>;

const stringifyCell = (cell: Cell) => (typeof cell === 'object' ? JSON.stringify(cell) : String(cell));

function createDelimitedWriter(delimiter: string): TableWriter {
  return async (path, columns, readValues) => {
    const { stringify } = await import('csv-stringify');
    const formatField = (cell: Cell) => (cell === null ? '' : escapeFormula(stringifyCell(cell)));
    async function* generateRecords() {
      yield columns.map(formatField);
      for await (const row of readValues()) yield row.map(formatField);
    }
    // Excel splits on semicolons in many locales, where an unquoted `a;=1+1` would start a formula.
    await pipeline(
      generateRecords,
      stringify({ delimiter, quoted_match: /^\s|\s$|[;\t\r]/ }),
      createWriteStream(path),
    );
  };
}

/** Serialized field by field, because a JavaScript object would move integer-like column names to the front. */
function serializeJsonRow(columns: readonly string[], row: Cell[]): string {
  return `{${columns.map((name, index) => `${JSON.stringify(name)}:${JSON.stringify(row[index])}`).join(',')}}`;
}

const writeJsonLines: TableWriter = (path, columns, readValues) =>
  pipeline(async function* () {
    for await (const row of readValues()) yield `${serializeJsonRow(columns, row)}\n`;
  }, createWriteStream(path));

const writeJson: TableWriter = (path, columns, readValues) =>
  pipeline(async function* () {
    let separator = '\n';
    yield '[';
    for await (const row of readValues()) {
      yield separator + serializeJsonRow(columns, row);
      separator = ',\n';
    }
    yield '\n]\n';
  }, createWriteStream(path));

type ParquetType = 'BOOLEAN' | 'INT64' | 'DOUBLE' | 'STRING';

const isInt64 = (text: string) =>
  /^-?\d{1,19}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);

/** The narrowest type that holds both a column's values so far and `cell`. */
function widenParquetType(type: ParquetType | undefined, cell: Cell): ParquetType | undefined {
  if (cell === null) return type;
  if (typeof cell === 'boolean' && (type ?? 'BOOLEAN') === 'BOOLEAN') return 'BOOLEAN';
  if (cell instanceof ExactNumber)
    return isInt64(cell.source) && (type ?? 'INT64') === 'INT64' ? 'INT64' : 'STRING';
  if (typeof cell !== 'number' || type === 'BOOLEAN' || type === 'STRING') return 'STRING';
  return Number.isSafeInteger(cell) && type !== 'DOUBLE' ? 'INT64' : 'DOUBLE';
}

const writeParquet: TableWriter = async (path, columns, readValues) => {
  const { fileWriter, parquetWriteRows } = await import('hyparquet-writer');
  let types: (ParquetType | undefined)[] = [];
  const exactColumns = new Set<number>();
  for await (const row of readValues()) {
    types = row.map((cell, index) => {
      if (cell instanceof ExactNumber) exactColumns.add(index);
      const type = widenParquetType(types[index], cell);
      // A DOUBLE column would round an earlier long integer.
      return type === 'DOUBLE' && exactColumns.has(index) ? 'STRING' : type;
    });
  }
  const toParquetValue = (cell: Cell, index: number) => {
    if (cell === null) return null;
    if (types[index] === 'INT64') return BigInt(stringifyCell(cell));
    return types[index] === 'STRING' ? stringifyCell(cell) : cell;
  };
  async function* generateRows() {
    for await (const row of readValues())
      yield Object.fromEntries(row.map((cell, index) => [columns[index], toParquetValue(cell, index)]));
  }
  await parquetWriteRows({
    writer: fileWriter(path),
    columns: columns.map((name, index) => ({ name, type: types[index] ?? 'STRING' })),
    rows: generateRows(),
    rowGroupSize: 10_000,
  });
};

const WRITERS: Record<(typeof EXPORT_EXTENSIONS)[number], TableWriter> = {
  csv: createDelimitedWriter(','),
  tsv: createDelimitedWriter('\t'),
  json: writeJson,
  jsonl: writeJsonLines,
  parquet: writeParquet,
};

function getTableWriter(path: string): TableWriter {
  const format = EXPORT_EXTENSIONS.find((extension) => extension === getFileExtension(path));
  if (format) return WRITERS[format];
  const extensions = EXPORT_EXTENSIONS.join(', .');
  throw new TogmalError(
    'invalid-input',
    `Cannot write ${basename(path)}: its name must end in .${extensions}.`,
  );
}

/** Throws early if `writeTable` would reject `path`, before the rows are computed. */
export async function checkWritable(path: string): Promise<void> {
  getTableWriter(path);
  await checkOutputFile(path, getFileKindByExtension(path));
}

/** Atomically writes `table` in the format given by the extension of `path`. Returns the row count. */
export async function writeTable(path: string, table: OutputTable): Promise<number> {
  const writer = getTableWriter(path);
  let rowCount = 0;
  async function* readValues() {
    rowCount = 0;
    for await (const row of table.rows()) {
      rowCount++;
      yield table.columns.map((name) => (Object.hasOwn(row, name) ? (row[name] ?? null) : null));
    }
  }
  await writeOutputFile(path, getFileKindByExtension(path), (temporaryPath) =>
    writer(temporaryPath, table.columns, readValues),
  );
  return rowCount;
}
