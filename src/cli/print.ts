import Table from 'cli-table3';
import { roundWithinLevel } from '../core/scoring/rounding.ts';

/**
 * Replaces control characters other than `\n` with spaces, so that user text cannot inject terminal escape
 * sequences.
 */
export const sanitizeText = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, ' ');

/** Collapses `text` to one line and truncates it to `width` code points. */
export function formatExcerpt(text: string, width = 70): string {
  const codePoints = [
    ...sanitizeText(text.slice(0, 8 * width))
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return codePoints.length > width ? `${codePoints.slice(0, width - 1).join('')}…` : codePoints.join('');
}

export const formatDecimal = (value: number | null, fractionDigits = 3): string =>
  value === null ? 'not defined' : value.toFixed(fractionDigits);
/** For a score that is printed beside its risk level. */
export const formatRatedScore = (score: number): string => formatDecimal(roundWithinLevel(score, 3));
export const formatRoundedPercent = (fraction: number): string => `${Math.round(100 * fraction)}%`;
export const formatInteger = (value: number): string => value.toLocaleString('en');

const BORDERS = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
  'left',
  'left-mid',
  'mid',
  'mid-mid',
  'right',
  'right-mid',
];

/** Formats a borderless table. A column whose cells are all numeric is right-aligned. */
export function formatTable(header: string[], rows: string[][]): string {
  const isNumeric = (cell: string) => /^([-+]?[\d,.]+%?|not defined|)$/.test(cell);
  const table = new Table({
    head: header,
    chars: { ...Object.fromEntries(BORDERS.map((border) => [border, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
    colAligns: header.map((_, column) => (rows.every((row) => isNumeric(row[column])) ? 'right' : 'left')),
  });
  for (const row of rows) table.push(row.map(sanitizeText));
  return table.toString().replace(/ +$/gm, '');
}
