import { TogmalError } from '../../shared/errors.ts';

const MB = 2 ** 20;

export const LIMITS = {
  /** Applies to every file. CSV, TSV, JSON Lines, text and Parquet are streamed. */
  fileBytes: 2048 * MB,
  /**
   * Applies to data loaded into memory at once: a JSON document, a workbook's contents, an archive entry, a
   * Parquet row group.
   */
  inMemoryBytes: 256 * MB,
  rowBytes: 16 * MB,
  rows: 2_000_000,
  columns: 2_000,
  workbookCells: 20_000_000,
  nesting: 64,
  archiveEntries: 200_000,
  archiveBytes: 8192 * MB,
} as const;

const LIMIT_FORMATTERS: Record<keyof typeof LIMITS, (amount: number) => string> = {
  fileBytes: formatMegabytes,
  inMemoryBytes: formatMegabytes,
  rowBytes: formatMegabytes,
  archiveBytes: formatMegabytes,
  rows: createCountFormatter('rows'),
  columns: createCountFormatter('columns'),
  workbookCells: createCountFormatter('cells'),
  nesting: createCountFormatter('levels of nesting'),
  archiveEntries: createCountFormatter('files'),
};

function formatMegabytes(bytes: number): string {
  return createCountFormatter('MB')(bytes / MB);
}

function createCountFormatter(unit: string) {
  return (amount: number) => `${amount.toLocaleString('en')} ${unit}`;
}

export function checkLimit(limit: keyof typeof LIMITS, amount: number, subject = 'it'): void {
  if (amount <= LIMITS[limit]) return;
  throw new TogmalError(
    'too-large',
    `${subject} is over the limit of ${LIMIT_FORMATTERS[limit](LIMITS[limit])}`,
  );
}
