import { TogmalError } from '../../../shared/errors.ts';
import { type Cell, type Cells, getCellText, isMissing } from '../../tables/cell.ts';
import {
  findColumn,
  formatColumnList,
  normalizeColumnName,
  requireColumn,
} from '../../tables/column-names.ts';
import { getCellAtPath } from '../../tables/nested-cells.ts';
import {
  findPromptColumn,
  isProseColumn,
  NON_PROMPT_COLUMN_PATTERN,
  type PromptColumn,
} from '../../tables/prompt-column.ts';
import type { Table, TableRow } from '../../tables/table.ts';
import {
  ANSWER_KEY_COLUMN_NAMES,
  couldHoldAnswers,
  gradeAnswer,
  RESPONSE_COLUMN_NAMES,
} from './answer-key.ts';
import { classifyColumn, type ColumnKind, isModelName } from './column-kinds.ts';
import { type ImportOptions, OptionRequiredError } from './import-options.ts';
import type { ColumnMapping, ImportEntry, ParsedFile } from './importer.ts';
import { parseRawScore } from './raw-score.ts';

const KEY_COLUMN_NAMES = ['question id', 'id', 'prompt id', 'qid', 'uid', 'sample id', 'doc id', 'key', 'no'];
const DOMAIN_COLUMN_NAMES = ['domain', 'category', 'subject', 'topic'];

/** The value of `outcomeColumns` that selects every candidate. */
const ALL_CANDIDATES = '*';

/** A column whose sampled values are consistent with outcomes. */
export interface Candidate {
  name: string;
  kind: Exclude<ColumnKind, 'metadata'>;
  /** The valid values in the sample. */
  values: number[];
}

/** `table` with `paths` as columns of their own. */
function flattenTable(table: Table, paths: string[]): Table {
  if (paths.length === 0) return table;
  const flattenRow = (row: TableRow): TableRow => ({
    ...row,
    cells: {
      ...row.cells,
      ...Object.fromEntries(paths.map((path) => [path, getCellAtPath(row.cells, path) ?? null])),
    },
  });
  return {
    ...table,
    columns: [...table.columns, ...paths],
    nestedColumns: [],
    sample: table.sample.map(flattenRow),
    async *rows() {
      for await (const row of table.rows()) yield flattenRow(row);
    },
  };
}

/** Resolves the columns common to all layouts (prompt, key, domain, answer) and the candidate outcome columns. */
export class TableColumns {
  /** The file's table, with its nested fields as columns. */
  readonly table: Table;
  readonly candidates: Candidate[];
  /** The columns that the options name as outcomes, if any. */
  readonly selectedOutcomes: string[] | undefined;
  readonly #importOptions: ImportOptions;
  readonly #nestedColumns: string[];
  readonly #prompt: PromptColumn;
  readonly #metadata: Pick<ColumnMapping, 'key' | 'domain' | 'answer' | 'grader'>;
  /** The columns that have no other role. */
  readonly #freeColumns: string[];

  constructor(table: Table, importOptions: ImportOptions) {
    const { promptColumn, outcomeColumns = [], modelColumn, domainColumn, answerColumn } = importOptions;
    this.#importOptions = importOptions;
    try {
      this.#prompt = findPromptColumn(table, promptColumn);
    } catch (error) {
      throw error instanceof TogmalError
        ? new OptionRequiredError('promptColumn', error.message.replace(/ \(--column\)$/, ''))
        : error;
    }
    const requestedColumns = [...outcomeColumns, modelColumn, domainColumn, answerColumn].flatMap((column) =>
      column && column !== ALL_CANDIDATES ? requireColumn(table, column) : [],
    );
    this.#nestedColumns = [...new Set([...table.nestedColumns, ...requestedColumns])].filter(
      (column) => !table.columns.includes(column),
    );
    this.table = flattenTable(table, this.#nestedColumns);
    this.#metadata = {
      key: this.find(undefined, KEY_COLUMN_NAMES),
      domain: this.find(domainColumn, DOMAIN_COLUMN_NAMES),
      answer: this.find(answerColumn, ANSWER_KEY_COLUMN_NAMES),
      grader: findColumn(table.columns, ['grader']),
    };
    const reservedColumns = [
      ...this.#prompt.parts,
      ...this.#prompt.optionColumns,
      ...Object.values(this.#metadata),
    ];
    this.#freeColumns = this.table.columns.filter((column) => !reservedColumns.includes(column));
    this.candidates = this.#freeColumns.flatMap((column) => this.#getCandidate(column) ?? []);
    this.selectedOutcomes = importOptions.outcomeColumns?.flatMap((column) =>
      column === ALL_CANDIDATES ? this.candidates.map(({ name }) => name) : requireColumn(this.table, column),
    );
  }

  /** `selectedColumn` if given, and none if it is null; otherwise the first column that matches `standardNames`. */
  find(selectedColumn: string | null | undefined, standardNames: readonly string[]): string | undefined {
    if (selectedColumn === null) return undefined;
    if (selectedColumn !== undefined) return requireColumn(this.table, selectedColumn);
    const nestedNames = standardNames.flatMap((name) =>
      ['metadata', 'meta', 'doc'].map((parent) => `${parent}.${name}`),
    );
    return findColumn(this.table.columns, [...standardNames, ...nestedNames]);
  }

  /** The column of expected answers. */
  get answerColumn(): string | undefined {
    return this.#metadata.answer;
  }

  isPromptPart(column: string): boolean {
    return this.#prompt.parts.includes(column);
  }

  /** The column's valid values in the sample; undefined unless at least 60% of its non-missing cells are valid. */
  sampleValues(column: string): number[] | undefined {
    const scores = this.table.sample
      .map(({ cells }) => parseRawScore(cells[column] ?? null))
      .filter(({ kind }) => kind !== 'missing');
    const values = scores.flatMap(({ value }) =>
      value !== undefined && value >= -1 && value <= 100 ? value : [],
    );
    return values.length >= scores.length * 0.6 ? values : undefined;
  }

  #getCandidate(name: string): Candidate | undefined {
    const values = this.sampleValues(name);
    if (!values) return undefined;
    const { sample, rowCount } = this.table;
    const kind = classifyColumn(
      name,
      values.every((value) => value === 0 || value === 1),
    );
    if (kind === 'metadata' || (kind === 'unknown' && this.#nestedColumns.includes(name))) return undefined;
    // A model may have outcomes only in rows after the sample.
    if (values.length === 0 && (kind !== 'model' || rowCount === sample.length)) return undefined;
    // No flag is written as "pass" and "fail".
    const hasVerdicts = sample.some(({ cells }) => parseRawScore(cells[name]).kind === 'verdict');
    return { name, kind: kind === 'unknown' && hasVerdicts ? 'model' : kind, values };
  }

  /** The columns that could hold models' answers, to be compared with the answer column. */
  findAnswerColumns(): string[] {
    const { answer } = this.#metadata;
    if (answer === undefined) return [];
    const isRequested = this.#importOptions.cells === 'answers';
    return this.#freeColumns.filter((column) => {
      const kind = classifyColumn(column, false);
      const isNamed = kind === 'model' || findColumn([column], RESPONSE_COLUMN_NAMES) !== undefined;
      return (
        (isRequested && isNamed) ||
        ((isNamed || kind === 'unknown') && couldHoldAnswers(this.table, column, answer))
      );
    });
  }

  /** Throws if `outcomes` could be answers, and the options do not say whether they are. */
  requireCellKind(outcomes: string[]): void {
    const { answer } = this.#metadata;
    const { cells, passMark, outOf } = this.#importOptions;
    if (cells === 'answers' && answer === undefined) {
      throw new OptionRequiredError(
        'answerColumn',
        `Which column of ${this.table.name} holds the right answers? It has ${formatColumnList(this.table.columns)}.`,
      );
    }
    if ((cells ?? passMark ?? outOf) !== undefined || answer === undefined) return;
    const columns = outcomes.filter(
      (column) => column !== answer && couldHoldAnswers(this.table, column, answer),
    );
    if (columns.length === 0) return;
    throw new OptionRequiredError(
      'cells',
      `In ${this.table.name}, the values of ${formatColumnList(columns)} are like those of "${answer}". Are they answers, to be compared with it, or outcomes that say right or wrong?`,
    );
  }

  /** The cell of the outcome column `column`, graded if it is an answer. */
  getOutcomeCell(cells: Cells, column: string): Cell {
    const { answer } = this.#metadata;
    return this.#importOptions.cells === 'answers' && answer !== undefined
      ? gradeAnswer(cells[column], cells[answer])
      : cells[column];
  }

  /** Throws if rows that would be averaged as reruns differ in a text column that could be part of the prompt. */
  #requireWholePrompt({ model }: Pick<ColumnMapping, 'model'>): void {
    if (this.#importOptions.promptColumn !== undefined) return;
    const { sample, name } = this.table;
    const rowKeys = sample.map(
      ({ cells }) => `${model && getCellText(cells[model])}\n${this.#prompt.read(cells)}`,
    );
    const keyCount = new Set(rowKeys).size;
    if (keyCount === sample.length) return;
    // Code and formulas have few words, but unlike ids and labels they have spaces or operators.
    const isFreeText = (candidate: string) =>
      classifyColumn(candidate, false) === 'unknown' &&
      !/run|attempt|repeat|config|setting/i.test(candidate) &&
      sample.filter(
        ({ cells }) =>
          typeof cells[candidate] === 'string' && /[\s()=+*]/.test(getCellText(cells[candidate])),
      ).length >
        sample.length / 2;
    const column = this.#freeColumns.find(
      (candidate) =>
        !NON_PROMPT_COLUMN_PATTERN.test(normalizeColumnName(candidate)) &&
        !isModelName(candidate) &&
        (isProseColumn(this.table, candidate) || isFreeText(candidate)) &&
        new Set(sample.map(({ cells }, index) => rowKeys[index] + getCellText(cells[candidate]))).size >
          keyCount,
    );
    if (column === undefined) return;
    throw new OptionRequiredError(
      'promptColumn',
      `Some rows of ${name} have the same "${this.#prompt.name}" and differ in "${column}". Which column, or columns, make the prompt?`,
    );
  }

  /** Reads every row. `parseResults` parses the layout-specific fields, and returns undefined to skip a row. */
  async read(
    mapping: Pick<ColumnMapping, 'outcomes' | 'model' | 'answer'>,
    parseResults: (
      cells: Cells,
    ) => (Pick<ImportEntry, 'series' | 'values'> & Partial<ImportEntry>) | undefined,
  ): Promise<ParsedFile> {
    this.#requireWholePrompt(mapping);
    const { name: prompt, parts: promptParts, optionColumns: options } = this.#prompt;
    const fullMapping = { prompt, promptParts, options, ...this.#metadata, ...mapping };
    const { key, domain, grader } = fullMapping;
    const answer = mapping.outcomes.includes(fullMapping.answer ?? '') ? undefined : fullMapping.answer;
    const getOptionalText = (cells: Cells, column: string | undefined) =>
      column === undefined || isMissing(cells[column]) ? undefined : getCellText(cells[column]);
    const entries: ImportEntry[] = [];
    for await (const { number, cells, error } of this.table.rows()) {
      const results = parseResults(cells);
      if (!results) continue;
      entries.push({
        row: number,
        prompt: this.#prompt.read(cells),
        key: getOptionalText(cells, key),
        domain: getOptionalText(cells, domain),
        // "None" and "?" are valid answers.
        answer: (answer && getCellText(cells[answer])) || undefined,
        grader: getOptionalText(cells, grader),
        ...results,
        ...(error && { error }),
      });
    }
    return { entries, mapping: { ...fullMapping, answer } };
  }
}

const columnsByTable = new WeakMap<Table, TableColumns>();

/** Memoized, because each layout's importer inspects the same table with the same options. */
export function getTableColumns(table: Table, importOptions: ImportOptions): TableColumns {
  const columns = columnsByTable.get(table) ?? new TableColumns(table, importOptions);
  columnsByTable.set(table, columns);
  return columns;
}
