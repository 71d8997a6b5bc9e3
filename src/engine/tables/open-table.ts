import { basename, extname } from 'node:path';
import { TABLE_EXTENSIONS } from '../../shared/file-types.ts';
import { checkLimit } from './limits.ts';
import { listNestedPaths } from './nested-cells.ts';
import { withFileErrors, toFileReadError } from './read-errors.ts';
import type { ReadOptions, RowSource, Table, TableRow } from './table.ts';

type FormatLoader = () => Promise<{ openRowSource(path: string, options: ReadOptions): Promise<RowSource> }>;

const loadDelimitedFormat: FormatLoader = () => import('./formats/delimited.ts');
const loadJsonFormat: FormatLoader = () => import('./formats/json.ts');

const FORMAT_LOADERS: Record<(typeof TABLE_EXTENSIONS)[number], FormatLoader> = {
  csv: loadDelimitedFormat,
  tsv: loadDelimitedFormat,
  json: loadJsonFormat,
  jsonl: loadJsonFormat,
  ndjson: loadJsonFormat,
  xlsx: () => import('./formats/xlsx.ts'),
  parquet: () => import('./formats/parquet.ts'),
  txt: () => import('./formats/lines.ts'),
};

const SAMPLE_ROW_COUNT = 500;

export const getFileExtension = (path: string): string => extname(path).slice(1).toLowerCase();

async function scanTable(path: string, source: RowSource): Promise<Table> {
  const columnNames = new Set(source.columns);
  const sample: TableRow[] = [];
  let rowCount = 0;
  let firstInvalidRow: TableRow | undefined;
  let minCellCount = Infinity;
  for await (const row of source.rows()) {
    checkLimit('rows', ++rowCount);
    const keys = Object.keys(row.cells);
    minCellCount = Math.min(minCellCount, keys.length);
    if (keys.length !== source.columns?.length) for (const column of keys) columnNames.add(column);
    checkLimit('columns', columnNames.size);
    if (row.error) firstInvalidRow ??= row;
    else if (sample.length < SAMPLE_ROW_COUNT) sample.push(row);
  }
  if (sample.length === 0) {
    throw new Error(
      firstInvalidRow
        ? `no row is readable. Row ${firstInvalidRow.number}: ${firstInvalidRow.error}`
        : 'it has no rows',
    );
  }

  const columns = [...columnNames];
  const fillMissingCells = (row: TableRow): TableRow =>
    minCellCount === columns.length
      ? row
      : {
          ...row,
          cells: Object.fromEntries(
            columns.map((name) => [name, Object.hasOwn(row.cells, name) ? row.cells[name] : null]),
          ),
        };
  return {
    name: basename(path),
    columns,
    nestedColumns: listNestedPaths(sample).filter((path) => !columnNames.has(path)),
    rowCount,
    sample: sample.map(fillMissingCells),
    notes: [...(source.notes ?? [])],
    sheets: source.sheets ?? [],
    async *rows() {
      try {
        for await (const row of source.rows()) yield fillMissingCells(row);
      } catch (error) {
        throw toFileReadError(path, error);
      }
    },
  };
}

/** Opens a table by its extension and scans it once, so that a malformed file fails before any processing starts. */
export function openTable(path: string, options: ReadOptions = {}): Promise<Table> {
  return withFileErrors(path, async () => {
    const format = TABLE_EXTENSIONS.find((extension) => extension === (getFileExtension(path) || 'txt'));
    if (!format) throw new Error(`a table's name must end in .${TABLE_EXTENSIONS.join(', .')}`);
    return scanTable(path, await (await FORMAT_LOADERS[format]()).openRowSource(path, options));
  });
}
