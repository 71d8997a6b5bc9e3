import { normalizeUnicode } from '../../core/prompts/unicode.ts';
import { TogmalError } from '../../shared/errors.ts';
import { getCellAtPath } from './nested-cells.ts';
import type { Table } from './table.ts';

/** Comparison key: `Question Text`, `question_text` and `questionText` normalize to the same string. */
export function normalizeColumnName(name: string): string {
  return normalizeUnicode(name, 'NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The column that matches the earliest of `names`, ignoring case and punctuation. */
export function findColumn(columns: readonly string[], names: readonly string[]): string | undefined {
  const keys = columns.map(normalizeColumnName);
  const matchedKey = names.map(normalizeColumnName).find((key) => keys.includes(key));
  return matchedKey === undefined ? undefined : columns[keys.indexOf(matchedKey)];
}

export function formatColumnList(columns: readonly string[]): string {
  const listed = columns.slice(0, 20).map((column) => `"${column.slice(0, 60)}"`);
  return (
    listed.join(', ') + (columns.length > listed.length ? ` and ${columns.length - listed.length} more` : '')
  );
}

/** The column or dotted path that matches `requested`; throws if there is none. */
export function requireColumn(
  { name, columns: topColumns, nestedColumns, sample }: Table,
  requested: string,
): string {
  const columns = [...topColumns, ...nestedColumns];
  const isExact =
    columns.includes(requested) || sample.some(({ cells }) => getCellAtPath(cells, requested) !== undefined);
  const column = isExact ? requested : findColumn(columns, [requested]);
  if (column !== undefined) return column;
  throw new TogmalError(
    'invalid-input',
    `${name} has no column "${requested}". It has ${formatColumnList(columns)}.`,
  );
}

/** The name of the headerless column at zero-based `index`. */
export const getDefaultColumnName = (index: number): string => `column ${index + 1}`;
export const isUnnamedColumn = (column: string): boolean => /^(column |Unnamed: )\d+$/.test(column);
