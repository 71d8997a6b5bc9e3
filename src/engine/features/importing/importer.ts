import type { Cell } from '../../tables/cell.ts';
import type { Table } from '../../tables/table.ts';
import type { ImportOptions } from './import-options.ts';

/** A file to import. `readDocument` and `readTable` are lazy and memoized. */
export interface InputFile {
  path: string;
  name: string;
  /** The file as one JSON document; undefined if it is of another format. */
  readDocument(): Promise<Cell | undefined>;
  readTable(): Promise<Table>;
}

/** A column or metric of one model's results. All series with one name have the same scale. */
export interface Series {
  name: string;
  /** Null for a success rate aggregated over unnamed models. */
  model: string | null;
  /** Whether a high value is a failure, if the format determines it. Otherwise `name` does. */
  isInverted?: boolean;
}

export interface ImportEntry {
  row: number;
  prompt: string;
  /** Parallel to `values`. Rows with the same series should share the array. */
  series: Series[];
  /** The results as written in the file. */
  values: Cell[];
  key?: string;
  source?: string;
  domain?: string;
  subject?: string;
  answer?: string;
  grader?: string;
  modelsTested?: number;
  /** Why the row cannot be imported. */
  error?: string;
}

export interface ColumnMapping {
  prompt: string;
  /** `prompt` and the other columns that are joined with it. */
  promptParts: string[];
  options: string[];
  outcomes: string[];
  model?: string;
  domain?: string;
  key?: string;
  answer?: string;
  grader?: string;
}

export interface ParsedFile {
  entries: ImportEntry[];
  /** Set only for tables. */
  mapping?: ColumnMapping;
  /** When a file has several metrics: all their names, and in `metric` the one that was read. */
  metrics?: string[];
  metric?: string;
  /** The benchmark's name, where the file gives it. */
  task?: string;
  notes?: string[];
  /** The name of the file or column that is the fallback model name when the file has none. */
  placeholderModel?: string;
}

export interface Importer {
  name: string;
  title: string;
  /** Returns undefined if `file` is not in this importer's format. */
  read(file: InputFile, importOptions: ImportOptions): Promise<ParsedFile | undefined>;
}
