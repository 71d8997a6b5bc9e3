import { parseExpectation } from '../../../core/suites/expectation.ts';
import { SUITE_NAME_COLUMN } from '../../../core/suites/export-columns.ts';
import { findUnresolvedRelation } from '../../../core/suites/references.ts';
import {
  MAX_CASE_COUNT,
  splitTags,
  type CaseContent,
  MAX_CASE_NAME_LENGTH,
} from '../../../core/suites/suite.ts';
import { getErrorMessage, parseInput, TogmalError } from '../../../shared/errors.ts';
import { nameSchema } from '../../storage/names.ts';
import { findAnswerColumns } from '../../tables/answer-columns.ts';
import { isMissing, getCellText, type Cell, type Cells, parseCellNumber } from '../../tables/cell.ts';
import { findColumn, formatColumnList, normalizeColumnName } from '../../tables/column-names.ts';
import { tryParseJson } from '../../tables/json-text.ts';
import { parseNestedCell } from '../../tables/nested-cells.ts';
import type { Table } from '../../tables/table.ts';
import { type PromptFileOptions, openPromptFile } from '../importing/prompt-file.ts';
import { caseSchema, failureRateSchema } from './schema.ts';

export interface SuiteFile {
  /** Set if the file is an exported suite. */
  name?: string;
  cases: CaseContent[];
  /** User-facing notes on what the reader inferred or skipped. */
  notes: string[];
}

/** An undetected expectation column would let a suite pass without checking anything, so any similar name matches. */
function findExpectationColumn({ name, columns }: Table): string | undefined {
  const candidates = columns.filter(
    (column) =>
      /expect/.test(normalizeColumnName(column)) &&
      !/answer|output|response/.test(normalizeColumnName(column)),
  );
  const column = findColumn(candidates, ['expected', 'expectation']) ?? candidates[0];
  if (candidates.length < 2 || findColumn([column], ['expected', 'expectation'])) return column;
  throw new TogmalError(
    'bad-file',
    `${name} has several columns of expectations (${formatColumnList(candidates)}). Keep one, and call it "expected".`,
  );
}

function parseTags(cell: Cell | undefined): string[] {
  const list = parseNestedCell(cell);
  return isMissing(list)
    ? []
    : splitTags(Array.isArray(list) ? list.map(getCellText).join() : getCellText(list));
}

const getVerbatimText = (cell: Cell | undefined) => (typeof cell === 'string' ? cell : getCellText(cell));

/** The text fields of an exported case, which are neither trimmed, normalized nor treated as missing. */
function readExportedText(cells: Cells) {
  const tags = getVerbatimText(cells.tags);
  const [answer, name, parent] = [cells.answer, cells.name, cells.parent].map(getVerbatimText);
  return {
    prompt: getVerbatimText(cells.prompt),
    tags: (tags.startsWith('[') && tryParseJson(tags)) || splitTags(tags),
    note: getVerbatimText(cells.note),
    ...(answer !== '' && { answer }),
    ...(name !== '' && { name }),
    ...(parent !== '' && { parent }),
  };
}

/** Reads every case of a table; throws on the first invalid row. */
export async function readSuiteFile(path: string, options: PromptFileOptions = {}): Promise<SuiteFile> {
  const { table, getPromptColumn } = await openPromptFile(path, options);
  if (table.rowCount > MAX_CASE_COUNT) {
    throw new TogmalError(
      'too-large',
      `${table.name} has ${table.rowCount.toLocaleString('en')} rows, and a suite may hold ${MAX_CASE_COUNT.toLocaleString('en')}.`,
    );
  }
  const promptColumn = getPromptColumn();
  const expectedColumn = findExpectationColumn(table);
  const tagsColumn = findColumn(table.columns, ['tags', 'tag', 'kind', 'category']);
  const noteColumn = findColumn(table.columns, ['note', 'notes', 'comment', 'comments']);
  const nameColumn = findColumn(table.columns, ['name', 'case name', 'id', 'case id']);
  const parentColumn = findColumn(table.columns, ['parent']);
  const rateColumn = findColumn(table.columns, ['failure rate', 'measured failure rate']);
  const answerColumns = findAnswerColumns(table.columns);

  const isExport = promptColumn.name === 'prompt' && table.columns.includes(SUITE_NAME_COLUMN);

  const cases: CaseContent[] = [];
  const rowNumbers: number[] = [];
  let invalidRateRow: number | undefined;
  for await (const { number, cells, error } of table.rows()) {
    const getCell = (column: string | undefined) => (column === undefined ? null : cells[column]);
    const [name, parent] = [nameColumn, parentColumn].map(getCell);
    const failureRate = failureRateSchema.safeParse(parseCellNumber(getCell(rateColumn))).data;
    if (failureRate === undefined && !isMissing(getCell(rateColumn))) invalidRateRow ??= number;
    rowNumbers.push(number);
    try {
      if (error) throw new Error(error);
      cases.push(
        parseInput(caseSchema, {
          prompt: promptColumn.read(cells),
          ...answerColumns.read(cells),
          tags: parseTags(getCell(tagsColumn)),
          note: isMissing(getCell(noteColumn)) ? '' : getCellText(getCell(noteColumn)),
          expected: isMissing(getCell(expectedColumn))
            ? null
            : parseExpectation(getCellText(getCell(expectedColumn))),
          ...(!isMissing(name) &&
            getCellText(name).length <= MAX_CASE_NAME_LENGTH && { name: getCellText(name) }),
          ...(!isMissing(parent) && { parent: getCellText(parent) }),
          ...(failureRate !== undefined && { failureRate }),
          ...(isExport && readExportedText(cells)),
        }),
      );
    } catch (cause) {
      throw new TogmalError(
        'bad-file',
        `${table.name}, row ${number}: ${getErrorMessage(cause).replace(/\.$/, '')}.`,
        { cause },
      );
    }
  }
  // An export is restored as it was, even if the case that a relation refers to had been removed.
  const unresolvedIndex = isExport ? -1 : findUnresolvedRelation(cases);
  const unresolved = cases[unresolvedIndex]?.expected;
  if (unresolved?.of === 'relation') {
    throw new TogmalError(
      'bad-file',
      `${table.name}, row ${rowNumbers[unresolvedIndex]}: no other case has the name or prompt "${unresolved.to.slice(0, 60)}".`,
    );
  }

  const notes = [...table.notes];
  if (invalidRateRow !== undefined) {
    // One value out of range suggests another scale, on which the values in range would be misread too.
    for (const suiteCase of cases) delete suiteCase.failureRate;
    notes.push(
      `Column "${rateColumn}" is ignored, because row ${invalidRateRow} is not a rate from 0 to 1 or a percentage such as 40%.`,
    );
  }
  if (expectedColumn === undefined)
    notes.push(`${table.name} has no "expected" column, so nothing is expected of its cases.`);
  const name = nameSchema.safeParse(getVerbatimText(table.sample[0].cells[SUITE_NAME_COLUMN])).data;
  return { cases, notes, ...(name !== undefined && { name }) };
}
