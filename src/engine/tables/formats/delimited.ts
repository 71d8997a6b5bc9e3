import { stat } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseSync } from 'csv-parse/sync';
import { unescapeFormula } from '../formulas.ts';
import { HEADER_SCAN_ROWS, detectTable } from '../grid.ts';
import { type GridRow, computeMode, hasPromptColumnName } from '../header.ts';
import { checkLimit, LIMITS } from '../limits.ts';
import type { ReadOptions, RowSource } from '../table.ts';
import { readChunks } from '../text-file.ts';

const DELIMITERS = [',', '\t', ';', '|'];
/** For a single-column file, whose commas are part of the text. */
const NO_DELIMITER = '\u001f';

/** A table is read at least twice, so the parsed rows of a file up to this size are kept in memory. */
const MAX_CACHED_BYTES = 16 * 2 ** 20;

const DIALECT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  max_record_size: LIMITS.rowBytes,
};

function parseLeadingRows(prefix: string, dialect: Options): string[][] {
  return parseSync(prefix, {
    ...DIALECT,
    ...dialect,
    to: HEADER_SCAN_ROWS,
    skip_empty_lines: true,
    skip_records_with_error: true,
  });
}

/**
 * True if a space follows each delimiter of the first full row, or precedes an opening quote. In other files a
 * leading space is part of the cell.
 */
function hasSpaceAfterDelimiter(prefix: string, delimiter: string): boolean {
  const [rows, trimmedRows] = [false, true].map((ltrim) => parseLeadingRows(prefix, { delimiter, ltrim }));
  const header = rows.find((row) => row.length > 1);
  return (
    header?.slice(1).every((value) => value.startsWith(' ')) ||
    rows.some((row, index) =>
      row.some((value, column) => /^\s+"/.test(value) && !trimmedRows[index]?.[column]?.includes('"')),
    )
  );
}

/**
 * The delimiter that yields a header with a prompt column; otherwise the one that yields the most consistent
 * column count.
 */
function detectDelimiter(prefix: string): string {
  const candidates = DELIMITERS.map((delimiter) => {
    const rows = parseLeadingRows(prefix, { delimiter, ltrim: true });
    const width = computeMode(rows.map((row) => row.length));
    const consistency = width > 1 ? rows.filter((row) => row.length === width).length / rows.length : 0;
    return {
      delimiter,
      rows,
      consistency,
      header: rows.find((row) => row.length > 1 && hasPromptColumnName(row)),
    };
  }).sort((a, b) => b.consistency - a.consistency);

  const withHeader = candidates.find(({ header }) => header);
  if (withHeader) return withHeader.delimiter;
  const [{ delimiter, rows, consistency }] = candidates;
  return consistency > 0.6 && !hasPromptColumnName(rows[0]) ? delimiter : NO_DELIMITER;
}

async function* readGridRows(path: string, dialect: Options, encoding?: string): AsyncGenerator<GridRow> {
  const parser = parse({ ...DIALECT, ...dialect, raw: true });
  // The parser propagates any error to the loop below.
  pipeline(Readable.from(readChunks(path, encoding)), parser, () => undefined);
  let rowNumber = 0;
  try {
    for await (const { record, raw } of parser as AsyncIterable<{ record: string[]; raw: string }>) {
      rowNumber++;
      // With `relax_quotes`, the parser keeps an unmatched opening quote in the value, along with the following
      // lines that it consumed.
      const hasUnclosedQuote =
        raw.includes('"') &&
        !raw.includes('"""') &&
        record.some((value) => value.startsWith('"') && /[\r\n]/.test(value));
      if (hasUnclosedQuote) throw new Error(`a quote that opens in row ${rowNumber} is not closed`);
      yield { number: rowNumber, values: record.map(unescapeFormula) };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = `row ${parser.info.records + 1}`;
    if (error.code === 'CSV_MAX_RECORD_SIZE') checkLimit('rowBytes', Infinity, row);
    if (error.code !== 'CSV_QUOTE_NOT_CLOSED') throw error;
    throw new Error(`a quote that opens in ${row} is not closed`, { cause: error });
  }
}

export async function openRowSource(path: string, { encoding }: ReadOptions): Promise<RowSource> {
  let prefix = '';
  for await (const chunk of readChunks(path, encoding)) if ((prefix += chunk).length > 200_000) break;
  const delimiter = detectDelimiter(prefix);
  const dialect = { delimiter, ltrim: hasSpaceAfterDelimiter(prefix, delimiter) };
  const readRows = () => readGridRows(path, dialect, encoding);
  if ((await stat(path)).size > MAX_CACHED_BYTES) return detectTable(readRows);
  const rows: GridRow[] = [];
  for await (const row of readRows()) checkLimit('rows', rows.push(row) - HEADER_SCAN_ROWS);
  return detectTable(() => rows);
}
