import type { Cells } from './cell.ts';

export interface TableRow {
  /** One-based: the spreadsheet row number, or in other formats the line number or array position. */
  number: number;
  cells: Cells;
  /** Why the row could not be read. If set, `cells` is unreliable. */
  error?: string;
}

/** The result of a format's reader. */
export interface RowSource {
  /** The columns that the format declares; others are found in the rows. */
  columns?: string[];
  /** User-facing notes on what the reader inferred or skipped. May grow until the rows have been iterated once. */
  notes?: Set<string>;
  sheets?: string[];
  rows(): AsyncIterable<TableRow> | Iterable<TableRow>;
}

export interface Table {
  /** The file's name, for messages. */
  name: string;
  columns: string[];
  /** The dotted paths of the fields nested in `columns`. `getCellAtPath` reads them. */
  nestedColumns: string[];
  rowCount: number;
  /** The first valid rows, used to infer each column's role. */
  sample: TableRow[];
  notes: string[];
  /** A workbook's sheets; empty for other formats. */
  sheets: string[];
  /** Reads the rows again from the start. Each has a cell for every column. */
  rows(): AsyncIterable<TableRow>;
}

export interface ReadOptions {
  sheet?: string;
  /** The encoding of a text file that has no byte-order mark. The default is UTF-8. */
  encoding?: string;
}
