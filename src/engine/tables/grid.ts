import { type Cell, type Cells, getCellText, isMissing, parseCellNumber } from './cell.ts';
import { getDefaultColumnName } from './column-names.ts';
import { computeMode, findHeader, getNonEmptyTexts, type GridRow } from './header.ts';
import { checkLimit } from './limits.ts';
import type { RowSource, TableRow } from './table.ts';
import { hasContent } from './text-file.ts';

type Grid = () => AsyncIterable<GridRow> | Iterable<GridRow>;

/** Number of non-empty rows scanned to find the header and the column count. */
export const HEADER_SCAN_ROWS = 40;

const SUMMARY_WORDS = new Set(
  `total totals subtotal grand overall sum average averages avg mean median std stdev sd accuracy acc score pass
  passed fail failed failure success error correct wrong rate count percent percentage pct n summary passing failing all
  mittelwert durchschnitt summe gesamt gesamtergebnis ergebnis moyenne somme général promedio media média suma soma
  general geral totale complessivo gemiddelde totaal eindtotaal średnia razem итого всего среднее 合计 总计 合計 総計 平均 합계 평균`.split(
    /\s+/,
  ),
);
const SUMMARY_FILLER_PATTERN = /^(of|over|across|per|all|rows|questions|prompts|models?)$/;
const FOOTNOTE_PATTERN =
  /^(\(?\d+ (rows?|records?)\b|page \d|©|\*|#|end of|(sources?|notes?|totals?):|(report )?(generated|exported|printed|created) (on|by|at|from|with)\b|confidential)/i;

function buildUniqueNames(header: string[]): string[] {
  const names = new Set<string>();
  for (const [index, text] of header.entries()) {
    const name = text || getDefaultColumnName(index);
    let unique = name;
    for (let suffix = 2; names.has(unique); suffix++) unique = `${name} (${suffix})`;
    names.add(unique);
  }
  return [...names];
}

/** True for a label such as "Total", "Pass rate (%)" or "Mean score (n=20)" followed only by numbers. */
function isTotalsRow(label: string, values: Cell[]): boolean {
  const words =
    label.length < 40 &&
    label
      .toLowerCase()
      .replace(/\(.*\)|[%:.]/g, ' ')
      .trim()
      .split(/[\s_]+/);
  if (
    !words ||
    !SUMMARY_WORDS.has(words[0]) ||
    !words.every((word) => SUMMARY_WORDS.has(word) || SUMMARY_FILLER_PATTERN.test(word))
  )
    return false;
  const texts = getNonEmptyTexts(values).slice(1);
  return (
    texts.length > 0 &&
    texts.every((text) => parseCellNumber(text) !== undefined || isMissing(text) || text.startsWith('#'))
  );
}

/** Detects the table in a grid: its header and the data rows below it. */
export async function detectTable(readGrid: Grid): Promise<RowSource> {
  const leadingRows: GridRow[] = [];
  for await (const row of readGrid()) {
    checkLimit('columns', row.values.length);
    if (getNonEmptyTexts(row.values).length > 0 && leadingRows.push(row) === HEADER_SCAN_ROWS) break;
  }
  const header = findHeader(leadingRows);
  const headerRows = header?.rows ?? [];
  const lastHeaderNumber = headerRows.at(-1)?.number ?? 0;
  const headerTexts = headerRows.map(({ values }) => getNonEmptyTexts(values));
  const headerNames =
    header?.names ?? Array<string>(computeMode(leadingRows.map(({ values }) => values.length))).fill('');
  const names = buildUniqueNames(headerNames);
  // A column with neither a name nor values is a margin, or comes from a trailing delimiter.
  const body = leadingRows.filter(({ number }) => number > lastHeaderNumber);
  const isColumn = headerNames.map(
    (name, index) => name !== '' || body.some(({ values }) => getCellText(values[index]) !== ''),
  );
  const columns = names.filter((_, index) => isColumn[index]);
  // Copying an object that has every key is several times faster than adding the keys to an empty one.
  const emptyCells: Cells = Object.fromEntries(columns.map((name) => [name, null]));

  const notes = new Set<string>();
  if (!header) notes.add('There is no header row, so the first row is read as data.');
  else if (headerRows.length > 1)
    notes.add(`Rows ${headerRows[0].number} to ${lastHeaderNumber} are read as one header.`);
  else if (headerRows[0] !== leadingRows[0])
    notes.add(`The header is row ${lastHeaderNumber}; what is above it is left out.`);

  async function* readRows(): AsyncGenerator<TableRow> {
    for await (const { number, values } of readGrid()) {
      if (number <= lastHeaderNumber) continue;
      const firstText = getCellText(values.find((value) => hasContent(getCellText(value))));
      // Concatenated files repeat their header.
      const isHeader = headerTexts.some(
        (texts) =>
          texts.length > 1 &&
          texts[0] === firstText &&
          texts.join('\0') === getNonEmptyTexts(values).join('\0'),
      );
      if (firstText === '' || isHeader) continue;
      const isFootnote =
        columns.length > 1 && FOOTNOTE_PATTERN.test(firstText) && getNonEmptyTexts(values).length === 1;
      if (isFootnote || isTotalsRow(firstText, values)) {
        if (notes.size < 10)
          notes.add(`Row ${number} holds ${isFootnote ? 'a footnote' : 'totals'} and is left out.`);
        continue;
      }
      const cells = { ...emptyCells };
      for (let index = 0; index < names.length; index++) {
        const value = values[index] ?? '';
        if (value !== '') cells[names[index]] = value;
      }
      const error =
        getNonEmptyTexts(values.slice(names.length)).length > 0
          ? `It has ${values.length} cells for ${names.length} columns. Put quotes around text that holds the separator.`
          : undefined;
      yield { number, cells, error };
    }
  }
  return { columns, notes, rows: readRows };
}
