import { formatConversation, type Turn } from '../../core/prompts/conversation.ts';
import { PROMPT_COLUMN_NAMES } from '../../core/prompts/prompt-column-names.ts';
import { getOptionLetter } from '../../core/prompts/question.ts';
import { TogmalError } from '../../shared/errors.ts';
import { type Cell, type Cells, getCellText, isMissing, isRecord, parseCellNumber } from './cell.ts';
import { findColumn, formatColumnList, normalizeColumnName, requireColumn } from './column-names.ts';
import { getCellAtPath, parseNestedCell } from './nested-cells.ts';
import {
  appendOptions,
  extractOptions,
  extractPrompt,
  getContentText,
  parseTurns,
  prependSystemTurn,
} from './prompt-cell.ts';
import type { Table } from './table.ts';

export interface PromptColumn {
  /** The main column. */
  name: string;
  /** All columns whose texts are joined into each prompt, in order. */
  parts: string[];
  /** The column or columns of answer options that are added to each prompt. */
  optionColumns: string[];
  /** The row's prompt; empty where it has none. */
  read(cells: Cells): string;
}

const SYSTEM_COLUMN_NAMES = ['system prompt', 'system message', 'system instruction', 'system'];

/** Names of the columns that can be parts of one prompt, in the order in which they are joined. */
const PART_COLUMN_NAMES = [
  ...SYSTEM_COLUMN_NAMES,
  ...['instruction', 'instructions', 'context', 'passage', 'article', 'document', 'paragraph', 'story'],
  ...['background', 'scenario', 'premise', 'prompt', 'question', 'query', 'input', 'input text'],
  ...['user', 'user prompt', 'user input', 'user message'],
];

/** Matches the names of prose columns that are not prompts. */
export const NON_PROMPT_COLUMN_PATTERN =
  /answer|response|reply|output|completion|generat|predict|solution|explanation|rationale|reason|feedback|expect|reference|truth|error|(note|comment|tag)s?$/;

const getLeafName = (path: string) => path.slice(path.lastIndexOf('.') + 1);
const getParentPrefix = (path: string) => path.slice(0, path.lastIndexOf('.') + 1);
const sampleColumn = ({ sample }: Table, path: string) =>
  sample.map(({ cells }) => getCellAtPath(cells, path));

/** The columns or nested fields at the same level as `path` that match `names`, in the order of `names`. */
function findSiblings({ columns, nestedColumns }: Table, path: string, names: string[]): string[] {
  const prefix = getParentPrefix(path);
  const keys = [...columns, ...nestedColumns]
    .filter((column) => getParentPrefix(column) === prefix)
    .map(getLeafName);
  return names.flatMap((name) => findColumn(keys, [name]) ?? []).map((key) => prefix + key);
}

function findOptionColumns(table: Table, promptColumn: string): string[] {
  const listColumn = findSiblings(table, promptColumn, ['options', 'choices']).find((column) =>
    sampleColumn(table, column).some((cell) => extractOptions(cell).length > 1),
  );
  if (listColumn) return [listColumn];
  const labeledColumns: string[] = [];
  for (let index = 0; index < 26; index++) {
    const letter = getOptionLetter(index);
    const names = [letter, index + 1].flatMap((label) => [`option ${label}`, `choice ${label}`]);
    const [column] = findSiblings(table, promptColumn, [...names, letter]);
    if (column === undefined) break;
    labeledColumns.push(column);
  }
  // Columns named only A and B could instead hold two models' outcomes.
  const isText = (cell: Cell | undefined) =>
    getCellText(cell).length > 7 && parseCellNumber(cell) === undefined;
  const hasOptions = (column: string) =>
    normalizeColumnName(column).length > 1 || sampleColumn(table, column).some(isText);
  return labeledColumns.length > 1 && labeledColumns.some(hasOptions) ? labeledColumns : [];
}

/** True for a list or an object, serialized or not, that is no conversation. */
function isStructured(cell: Cell | undefined): boolean {
  const value = parseNestedCell(cell);
  return (isRecord(value) || Array.isArray(value)) && parseTurns(value) === undefined;
}

/** True if the column's cells are mostly several words, or a long run in a script without spaces. */
export function isProseColumn(table: Table, column: string): boolean {
  const isProse = (cell: Cell | undefined) =>
    !isStructured(cell) && /\p{L}\s+\S+\s+\S|\p{Lo}{6}/u.test(extractPrompt(cell).slice(0, 200));
  return sampleColumn(table, column).filter(isProse).length > table.sample.length / 2;
}

/** A "Question" column may hold row numbers, and an "input" column a serialized request: neither is text. */
function countDistinctTexts(table: Table, column: string): number {
  const cells = sampleColumn(table, column);
  // Text in a column named "prompt" is the user's own, even if it is valid JSON.
  const isLiteral = findColumn([column], ['prompt', 'question text']) !== undefined;
  if (!isLiteral && cells.every((cell) => isMissing(cell) || (isStructured(cell) && !Array.isArray(cell))))
    return 0;
  return new Set(cells.map(extractPrompt).filter((text) => text && parseCellNumber(text) === undefined)).size;
}

function guessPromptColumn(table: Table): string {
  const { columns, nestedColumns } = table;
  const namedColumns = PROMPT_COLUMN_NAMES.flatMap((name) => findColumn(columns, [name]) ?? []);
  const namedFields = PROMPT_COLUMN_NAMES.flatMap((name) =>
    [...columns, ...nestedColumns].filter(
      (path) =>
        path.includes('.') &&
        findColumn([getLeafName(path)], [name]) !== undefined &&
        !NON_PROMPT_COLUMN_PATTERN.test(normalizeColumnName(path)),
    ),
  );
  // A "prompt" column may hold one constant template, so a column that varies takes precedence.
  const findNamed = (paths: string[], minCount: number) =>
    paths.find((path) => countDistinctTexts(table, path) >= minCount);
  const match =
    findNamed(namedColumns, 2) ??
    findNamed(namedFields, 2) ??
    findNamed([...namedColumns, ...namedFields], 1);
  if (match !== undefined) return match;
  const candidates = columns.filter((column) =>
    columns.length === 1 ? !sampleColumn(table, column).every(isStructured) : isProseColumn(table, column),
  );
  const hasEmptyPromptColumn = namedColumns.some((column) =>
    sampleColumn(table, column).every((cell) => getCellText(cell) === ''),
  );
  if (
    candidates.length === 1 &&
    !hasEmptyPromptColumn &&
    !NON_PROMPT_COLUMN_PATTERN.test(normalizeColumnName(candidates[0]))
  )
    return candidates[0];
  const cause =
    namedColumns.length > 0 ? `"${namedColumns[0]}" holds no text` : 'None is called "prompt" or "question"';
  throw new TogmalError(
    'invalid-input',
    `Which column of ${table.name} holds the prompts? ${cause}. It has ${formatColumnList([...columns, ...nestedColumns])}. (--column)`,
  );
}

const isSystemColumn = (column: string) =>
  findColumn([getLeafName(column)], SYSTEM_COLUMN_NAMES) !== undefined;

/** `mainColumn` and the columns that complete it, such as a system prompt, a passage or an input. */
function findPromptParts(table: Table, mainColumn: string): string[] {
  const mainTexts = sampleColumn(table, mainColumn).map(extractPrompt);
  const isPart = (column: string) => {
    if (column === mainColumn) return true;
    const texts = sampleColumn(table, column).map((cell) => (isMissing(cell) ? '' : extractPrompt(cell)));
    // A column that repeats the main one, or is a template for it, adds nothing.
    const newTexts = texts.filter(
      (text, index) => !mainTexts[index].includes(text) && !text.includes(mainTexts[index] || '\0'),
    );
    const name = normalizeColumnName(getLeafName(column));
    if (name === 'prompt' && new Set(newTexts).size < 2) return false;
    if (name === 'input') return newTexts.length > 0;
    // "system" may name the model, and "user" a person.
    const textPattern = ['system', 'user'].includes(name) ? /(\S+\s+){3}|[.!?。]$/ : /\S\s+\S|\p{Lo}{4}/u;
    return newTexts.some((text) => textPattern.test(text.slice(-200)));
  };
  const parts = findSiblings(table, mainColumn, PART_COLUMN_NAMES).filter(isPart);
  return parts.includes(mainColumn) ? parts : [...parts, mainColumn];
}

function joinPromptParts(cells: Cells, parts: string[], mainColumn: string): string {
  if (parts.length === 1) return extractPrompt(getCellAtPath(cells, mainColumn));
  const systemTexts: string[] = [];
  const turns: Turn[] = [];
  for (const column of parts) {
    const cell = getCellAtPath(cells, column);
    if (column !== mainColumn && isMissing(cell)) continue;
    if (isSystemColumn(column)) {
      systemTexts.push(getContentText(cell));
      continue;
    }
    for (const turn of parseTurns(cell) ?? [{ role: 'user' as const, content: extractPrompt(cell) }]) {
      const previous = turns.at(-1);
      if (turn.content === '') continue;
      if (previous?.role === turn.role) previous.content += `\n\n${turn.content}`;
      else turns.push(turn);
    }
  }
  return formatConversation(prependSystemTurn(turns, systemTexts.join('\n\n')));
}

function requireTextColumn(table: Table, requested: string): string {
  const column = requireColumn(table, requested);
  const cells = sampleColumn(table, column);
  if (!cells.some(isRecord) || cells.some((cell) => extractPrompt(cell) !== '')) return column;
  const fields = table.nestedColumns.filter((path) => path.startsWith(`${column}.`));
  throw new TogmalError(
    'invalid-input',
    `"${column}" of ${table.name} holds objects, not text. Choose one of its fields: ${formatColumnList(fields)}. (--column)`,
  );
}

/**
 * The prompt's columns: exactly those in `selection`; otherwise one with a standard name, or the only prose
 * column, together with the columns that complete it.
 */
export function findPromptColumn(table: Table, selection: string | string[] = []): PromptColumn {
  const selectedColumns = [selection].flat().map((column) => requireTextColumn(table, column));
  const name =
    selectedColumns.findLast((column) => !isSystemColumn(column)) ??
    selectedColumns.at(0) ??
    guessPromptColumn(table);
  const parts = selectedColumns.length > 0 ? selectedColumns : findPromptParts(table, name);
  const optionColumns = findOptionColumns(table, name).filter((column) => !parts.includes(column));
  const getOptions = (cells: Cells) =>
    optionColumns.length === 1
      ? extractOptions(getCellAtPath(cells, optionColumns[0]))
      : optionColumns.map((column) => getCellText(getCellAtPath(cells, column))).filter(Boolean);
  return {
    name,
    parts,
    optionColumns,
    read: (cells) => appendOptions(joinPromptParts(cells, parts, name), getOptions(cells)),
  };
}

/** A note that names the prompt's columns, if there are several. */
export function describePromptParts({ parts }: PromptColumn): string[] {
  return parts.length > 1 ? [`Each prompt joins ${formatColumnList(parts)}.`] : [];
}
