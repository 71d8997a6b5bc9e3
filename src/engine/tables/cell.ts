import { stripVTControlCharacters } from 'node:util';
import { normalizeUnicode } from '../../core/prompts/unicode.ts';
import { ExactNumber, parseExactNumber } from './exact-number.ts';

/** A value in a table. CSV gives only text; null is an empty cell. */
export type Cell = string | number | ExactNumber | boolean | null | Cell[] | Cells;

export interface Cells {
  [column: string]: Cell;
}

export function isRecord(cell: Cell | undefined): cell is Cells {
  return typeof cell === 'object' && cell !== null && !Array.isArray(cell) && !(cell instanceof ExactNumber);
}

/**
 * The cell as trimmed NFC text, without ANSI escapes or NULs, and with no-break spaces and line endings
 * normalized.
 */
export function getCellText(cell: Cell | undefined): string {
  const text = typeof cell === 'object' && cell !== null ? JSON.stringify(cell) : String(cell ?? '');
  // Fast path: most cells are plain ASCII, and a large table has millions.
  if (!/[^ -~\n]/.test(text)) return text.trim();
  return normalizeUnicode(stripVTControlCharacters(text))
    .replaceAll('\0', '')
    .replaceAll('\u00a0', ' ')
    .replace(/\r\n?/g, '\n')
    .trim();
}

/** True for an empty cell and for the missing-value markers of people, R, pandas and spreadsheets. */
export function isMissing(cell: Cell | undefined): boolean {
  return /^(|[-–—?]|n\/?a|<na>|nan|null|none|#n\/a)$/i.test(getCellText(cell));
}

/**
 * Parses the cell as a number: `0.5`, `0,5`, `5e-1`, `50%` and `1/2` all give 0.5. `1,234` is ambiguous
 * (thousands or decimal separator), so it gives undefined.
 */
export function parseCellNumber(cell: Cell | undefined): number | undefined {
  if (typeof cell === 'number') return Number.isFinite(cell) ? cell : undefined;
  if (cell instanceof ExactNumber) return parseCellNumber(Number(cell.source));
  if (typeof cell !== 'string' || cell.length > 64) return undefined;
  const text = getCellText(cell).normalize('NFKC');
  const parts = /^([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) ?(?:(%)|\/ ?([1-9]\d*))?$/i.exec(text);
  if (!parts || /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) return undefined;
  const [, digits, percent, denominator = 1] = parts;
  return parseCellNumber(Number(digits.replace(',', '.')) / (percent ? 100 : Number(denominator)));
}

/** Converts a workbook or Parquet value to a JSON-compatible cell, including dates, bigints and bytes. */
export function toCell(value: unknown): Cell {
  if (value === undefined || value === null || Number.isNaN(value)) return null;
  if (value instanceof Date) return (value.toJSON() as string | null)?.replace('T00:00:00.000Z', '') ?? null;
  if (typeof value === 'bigint') return parseExactNumber(String(value));
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (Array.isArray(value)) return value.map(toCell);
  if (typeof value !== 'object' || value instanceof ExactNumber) return value as Cell;
  return Object.fromEntries(Object.entries(value).map(([key, nestedValue]) => [key, toCell(nestedValue)]));
}
