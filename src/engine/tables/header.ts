import { PROMPT_COLUMN_NAMES } from '../../core/prompts/prompt-column-names.ts';
import { type Cell, getCellText, parseCellNumber } from './cell.ts';
import { findColumn } from './column-names.ts';
import { hasContent } from './text-file.ts';

/** A row of a sheet or a delimited file, before the header is known. */
export interface GridRow {
  number: number;
  values: Cell[];
}

export interface Header {
  names: string[];
  /** The one to three rows that form the header. */
  rows: GridRow[];
}

export const getNonEmptyTexts = (values: Cell[]): string[] => values.map(getCellText).filter(hasContent);
const isNumber = (text: string) => parseCellNumber(text) !== undefined;
const isSentence = (text: string) =>
  (/[?？]$/.test(text) && !MEASURE_NAME_PATTERN.test(text)) ||
  text.split(/\s+/, 5).length === 5 ||
  /\s.*[.!]$/.test(text.slice(-80));

/** Names that say what a column measures, and not of which model. */
const MEASURE_NAME_PATTERN =
  /^((is[ _]?)?(correct|wrong|incorrect)|pass(ed)?|fail(ed|ures?)?|success|score|grade|result|outcome|answer|response|output)\??$/i;
const GENERIC_GROUP_PATTERN =
  /^(results?|outputs?|outcomes?|scores?|eval\w*|grad\w+|models?|metrics?|labels?|data)$/i;

export function hasPromptColumnName(values: Cell[]): boolean {
  return findColumn(values.map(getCellText), PROMPT_COLUMN_NAMES) !== undefined;
}

export function computeMode(values: number[]): number {
  const countOccurrences = (value: number) => values.filter((other) => other === value).length;
  return values.toSorted((a, b) => countOccurrences(b) - countOccurrences(a) || b - a)[0] ?? 0;
}

/** Finds the header row, skipping any title and export metadata. Undefined if the table starts with data. */
function findHeaderRow(leadingRows: GridRow[]): GridRow | undefined {
  const getRowWidth = ({ values }: GridRow) => values.findLastIndex((value) => getCellText(value) !== '') + 1;
  const modalCellCount = computeMode(leadingRows.map(({ values }) => getNonEmptyTexts(values).length));
  const denseRows = leadingRows.filter(({ values }) => getNonEmptyTexts(values).length > modalCellCount / 2);
  const [headerCandidate, nextCandidate] = denseRows.filter(
    ({ values }) =>
      hasPromptColumnName(values) &&
      !getNonEmptyTexts(values).some((text) => isSentence(text) && !text.startsWith('[')),
  );
  // A row of column group labels ("Input", "Results") may precede the header.
  if (
    nextCandidate?.number === headerCandidate?.number + 1 &&
    getNonEmptyTexts(nextCandidate.values).length > getNonEmptyTexts(headerCandidate.values).length
  )
    return nextCandidate;
  if (headerCandidate) return headerCandidate;

  const modalWidth = computeMode(denseRows.map(getRowWidth));
  const first = denseRows.find((row) => getRowWidth(row) >= modalWidth || hasPromptColumnName(row.values));
  if (first === undefined || hasPromptColumnName(first.values)) return first;
  // promptfoo labels a column with `[provider] prompt template`.
  const texts = getNonEmptyTexts(first.values).filter((text) => !/^\[\S+\] /.test(text));
  const isData =
    texts.some(isSentence) &&
    (texts.length === 1 || texts.some(isNumber) || texts.some((text) => text.length > 40));
  return isData ? undefined : first;
}

const isRepeated = (text: string, texts: string[]) =>
  text !== '' && texts.indexOf(text) !== texts.lastIndexOf(text);

/** Prefixes each ambiguous name in `lower` with its label in `upper`. A merged label spans the empty cells after it. */
function combineHeaderRows(upper: string[], lower: string[]): string[] {
  let label = '';
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, index) => {
    const name = lower[index] ?? '';
    label = upper[index] || label;
    if (name === '') return upper[index] ?? '';
    const isAmbiguous =
      isRepeated(name, lower) ||
      (!GENERIC_GROUP_PATTERN.test(label) &&
        MEASURE_NAME_PATTERN.test(name) !== MEASURE_NAME_PATTERN.test(label));
    return isAmbiguous && label !== '' && !hasPromptColumnName([name]) ? `${label} ${name}` : name;
  });
}

/** True if `upper` holds labels, such as model names, of the columns that `lower` names. */
function isGroupRow(upper: string[], lower: string[]): boolean {
  const labels = upper.filter(Boolean);
  if (labels.length === 0 || [...labels, ...lower].some(isNumber) || lower.some(isSentence)) return false;
  if (lower.some((name) => isRepeated(name, lower) && MEASURE_NAME_PATTERN.test(name)))
    return labels.length > 1 && (upper[0] === '' || lower[0] === '' || hasPromptColumnName(lower));
  // A title or a line of export metadata starts in the first column.
  const hasBlankCorner =
    upper[0] === '' || (lower[0] === '' && lower.some((name, index) => name && !upper[index]));
  return hasBlankCorner && [...labels, ...lower].some((name) => MEASURE_NAME_PATTERN.test(name));
}

/** Finds the header, which may have a row of group labels. Undefined if the table starts with data. */
export function findHeader(leadingRows: GridRow[]): Header | undefined {
  const mainRow = findHeaderRow(leadingRows);
  if (!mainRow) return undefined;
  const getRow = (offset: number) => leadingRows.find(({ number }) => number === mainRow.number + offset);
  const getTexts = (offset: number) => getRow(offset)?.values.map(getCellText) ?? [];
  const [above, main, below] = [-1, 0, 1].map(getTexts);
  const buildHeader = (names: string[], offsets: number[]) => ({
    names,
    rows: offsets.flatMap((offset) => getRow(offset) ?? []),
  });

  if (isGroupRow(above, main)) return buildHeader(combineHeaderRows(above, main), [-1, 0]);
  // Labels over several columns leave empty or repeated cells, which a header of one row does not have.
  const hasSpans = below.some(
    (name, index) => index > 0 && name && (!main[index] || isRepeated(main[index], main)),
  );
  if (!hasSpans || !isGroupRow(main, below)) return buildHeader(main, [0]);
  const names = combineHeaderRows(main, below);
  // pandas writes the name of the index in a third row.
  const [indexName, ...rest] = getTexts(2);
  return names[0] === '' && indexName && hasPromptColumnName([indexName]) && !rest.some(Boolean)
    ? buildHeader(names.with(0, indexName), [0, 1, 2])
    : buildHeader(names, [0, 1]);
}
