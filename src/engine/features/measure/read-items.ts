import { z } from 'zod';
import { findAnswerKeyError } from '../../../core/grading/grade.ts';
import { answerKeyShape } from '../../../core/grading/grader.ts';
import { convertOptionIndices } from '../../../core/grading/option-indices.ts';
import { getErrorMessage, parseInput, TogmalError } from '../../../shared/errors.ts';
import { findAnswerColumns } from '../../tables/answer-columns.ts';
import { requireColumn } from '../../tables/column-names.ts';
import { describePromptParts } from '../../tables/prompt-column.ts';
import { promptSchema } from '../assess/request.ts';
import type { Context } from '../context.ts';
import { openPromptFile } from '../importing/prompt-file.ts';
import { getSuiteById } from '../suites/store.ts';
import type { NewItem } from './run-store.ts';
import { MAX_ITEMS, type PromptSource } from './schema.ts';

const MAX_TOTAL_CHARACTERS = 500_000_000;
const MAX_LISTED_ROWS = 5;

const itemSchema = z.object({ prompt: promptSchema, ...answerKeyShape });

export interface PromptList {
  name: string;
  items: NewItem[];
  notes: string[];
}

async function readFileItems(
  path: string,
  options: Exclude<PromptSource, { suiteId: string }>,
): Promise<PromptList> {
  const { table, getPromptColumn } = await openPromptFile(path, options);
  const createLimitError = (limit: string) =>
    new TogmalError('too-large', `${table.name} exceeds a run's limit of ${limit}.`);
  if (table.rowCount > MAX_ITEMS) throw createLimitError(`${MAX_ITEMS.toLocaleString('en')} rows`);
  const promptColumn = getPromptColumn();
  const answerColumns = findAnswerColumns(
    table.columns.filter((column) => !promptColumn.parts.includes(column)),
    options.answerColumn === undefined ? undefined : requireColumn(table, options.answerColumn),
  );
  const items: NewItem[] = [];
  const skippedRows: number[] = [];
  let characterCount = 0;
  for await (const { number: row, cells, error } of table.rows()) {
    try {
      if (error) throw new Error(error);
      const prompt = promptColumn.read(cells);
      if (prompt === '') skippedRows.push(row);
      else items.push({ row, ...parseInput(itemSchema, { prompt, ...answerColumns.read(cells) }) });
      characterCount += prompt.length;
    } catch (cause) {
      throw new TogmalError(
        'bad-file',
        `${table.name}, row ${row}: ${getErrorMessage(cause).replace(/\.$/, '')}.`,
        { cause },
      );
    }
    if (characterCount > MAX_TOTAL_CHARACTERS)
      throw createLimitError(`${MAX_TOTAL_CHARACTERS.toLocaleString('en')} characters`);
  }
  const notes = [...table.notes, ...describePromptParts(promptColumn)];
  if (answerColumns.answer === undefined) notes.push(`${table.name} has no "answer" column.`);
  else if (answerColumns.answer !== 'answer')
    notes.push(`The expected answers are in the column "${answerColumns.answer}".`);
  if (skippedRows.length > 0) {
    const rest =
      skippedRows.length > MAX_LISTED_ROWS ? ` and ${skippedRows.length - MAX_LISTED_ROWS} more` : '';
    notes.push(
      `Rows with no prompt were skipped: ${skippedRows.slice(0, MAX_LISTED_ROWS).join(', ')}${rest}.`,
    );
  }
  return { name: table.name, items, notes };
}

function readSuiteItems(workspace: Context['workspace'], suiteId: string): PromptList {
  const { name, cases } = getSuiteById(workspace, suiteId);
  return {
    name,
    items: cases.map(({ prompt, answer, grader }, index) => ({ row: index + 1, prompt, answer, grader })),
    notes: [],
  };
}

/** Reads every prompt, and throws on the first whose grader cannot use its answer, before any request is sent. */
export async function readItems(
  { workspace, files }: Pick<Context, 'workspace' | 'files'>,
  source: PromptSource,
  defaultGrader: string | undefined,
): Promise<PromptList> {
  const list =
    'suiteId' in source
      ? readSuiteItems(workspace, source.suiteId)
      : await readFileItems(files.getPath(source.file), source);
  if (list.items.length === 0) throw new TogmalError('invalid-input', `${list.name} has no prompts.`);
  for (const item of list.items) item.grader ??= defaultGrader;
  const firstIndex = convertOptionIndices(list.items);
  if (firstIndex !== undefined)
    list.notes.push(`The answers are read as indices of the options, from ${firstIndex}.`);
  for (const item of list.items) {
    const error = findAnswerKeyError(item);
    if (error) throw new TogmalError('invalid-input', `${list.name}, row ${item.row}: ${error}`);
  }
  return list;
}
