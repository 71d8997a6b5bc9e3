import { readFile } from 'node:fs/promises';
import readWorkbook from 'read-excel-file/node';
import { type ArchiveEntry, openArchive } from '../archive.ts';
import { toCell } from '../cell.ts';
import { findColumn, formatColumnList } from '../column-names.ts';
import { parseExactNumber } from '../exact-number.ts';
import { HEADER_SCAN_ROWS, detectTable } from '../grid.ts';
import { hasPromptColumnName } from '../header.ts';
import { checkLimit } from '../limits.ts';
import { createCorruptFileHandler } from '../read-errors.ts';
import type { ReadOptions, RowSource } from '../table.ts';

/**
 * The library decompresses every part and allocates each sheet's full cell range, so a small file could exhaust
 * memory.
 */
async function checkWorkbookSize(archive: Map<string, ArchiveEntry>): Promise<void> {
  const parts = [...archive].filter(([name]) => /\.(xml|rels)$/.test(name));
  checkLimit(
    'inMemoryBytes',
    parts.reduce((sum, [, { bytes }]) => sum + bytes, 0),
    'unpacked, it',
  );
  let cellCount = 0;
  for (const [, part] of parts) {
    let [rowCount, columnCount] = [0, 0];
    const xml = await part.text();
    for (const [, row] of xml.matchAll(/[<:]row\s[^<>]*?\br=["'](\d+)/g)) checkLimit('rows', Number(row));
    for (const [, letters, row] of xml.matchAll(/[<:]c\s[^<>]*?\br=["']([A-Z]+)(\d+)[^<>/]*>/g)) {
      rowCount = Math.max(rowCount, Number(row));
      columnCount = Math.max(
        columnCount,
        [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
      );
    }
    checkLimit('workbookCells', (cellCount += rowCount * columnCount));
  }
}

/** Excel writes 0.1 with 17 digits, so only integers keep theirs. */
const parseNumber = (source: string) =>
  /^-?[1-9]\d*$/.test(source) ? parseExactNumber(source) : Number(source);

async function readSheets(path: string) {
  const bytes = await readFile(path);
  const archive = await openArchive(new Blob([bytes]));
  await checkWorkbookSize(archive);
  // The library does not report a sheet's visibility, and returns the sheets in the order of these elements.
  const elements = (await archive.get('xl/workbook.xml')?.text())?.match(/[<:]sheet\s[^<]*/g) ?? [];
  return (await readWorkbook(bytes, { trim: false, parseNumber })).map(({ sheet, data }, index) => ({
    name: sheet,
    data,
    isHidden: /\sstate=["'](hidden|veryHidden)/.test(elements[index] ?? ''),
  }));
}

/**
 * Reads `options.sheet`; otherwise the first visible sheet with a prompt column, or else the visible one with the
 * most rows.
 */
export async function openRowSource(path: string, options: ReadOptions): Promise<RowSource> {
  const workbook = await readSheets(path).catch(
    createCorruptFileHandler('an .xlsx workbook without a password'),
  );
  const sheets = workbook.map(({ name }) => name);
  const visibleSheets = workbook.filter(({ isHidden }) => !isHidden);
  const selectedName =
    options.sheet !== undefined &&
    (sheets.includes(options.sheet) ? options.sheet : findColumn(sheets, [options.sheet]));
  const selectedSheet =
    options.sheet === undefined
      ? (visibleSheets.find(({ data }) =>
          data.slice(0, HEADER_SCAN_ROWS).some((row) => hasPromptColumnName(row.map(toCell))),
        ) ?? visibleSheets.toSorted((a, b) => b.data.length - a.data.length).at(0))
      : workbook.find(({ name }) => name === selectedName);
  if (!selectedSheet)
    throw new Error(`it has no sheet "${options.sheet ?? ''}". It has ${formatColumnList(sheets)}`);

  const source = await detectTable(function* () {
    for (const [index, row] of selectedSheet.data.entries())
      yield { number: index + 1, values: row.map(toCell) };
  });
  const otherSheets = workbook
    .filter((sheet) => sheet !== selectedSheet)
    .map(({ name, isHidden }) => `"${name}"${isHidden ? ' (hidden)' : ''}`);
  if (otherSheets.length > 0)
    source.notes?.add(`The sheet "${selectedSheet.name}" is read, and not ${otherSheets.join(', ')}.`);
  return { ...source, sheets };
}
