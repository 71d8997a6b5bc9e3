import type { Snippet } from 'svelte';
import type { TermName } from '../text/glossary.ts';

type Sortable = string | number | null | undefined;

export interface Column<Row> {
  key: string;
  label: string;
  term?: TermName;
  /** A CSS width. Columns without one split the remaining width. */
  width?: string;
  numeric?: boolean;
  /**
   * Returns the sort key, which is also displayed unless `text` or `cell` is set. If omitted, the column is not
   * sortable.
   */
  value?: (row: Row) => Sortable;
  text?: (row: Row) => string;
  /** Receives the row and the column's `key`. */
  cell?: Snippet<[Row, string]>;
}

export interface Sort {
  key: string;
  descending: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** A stable sort that puts missing values last in either direction. */
export function sortRows<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  sort?: Sort,
): readonly Row[] {
  const getValue = columns.find(({ key }) => key === sort?.key)?.value;
  if (!getValue) return rows;
  const direction = sort?.descending ? -1 : 1;
  return rows
    .map((row) => ({ row, value: getValue(row) ?? null }))
    .sort(({ value: a }, { value: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const areNumbers = typeof a === 'number' && typeof b === 'number';
      return direction * (areNumbers ? a - b : collator.compare(String(a), String(b)));
    })
    .map(({ row }) => row);
}
