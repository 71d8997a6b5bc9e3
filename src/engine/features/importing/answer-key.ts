import { ANSWER_COLUMN_NAMES } from '../../tables/answer-columns.ts';
import { type Cell, getCellText, isMissing } from '../../tables/cell.ts';
import type { Table } from '../../tables/table.ts';
import { extractModelName, findOutcomeName } from './column-kinds.ts';
import { parseRawScore } from './raw-score.ts';

/** In priority order. */
export const ANSWER_KEY_COLUMN_NAMES = [
  ...ANSWER_COLUMN_NAMES.slice(0, -1),
  ...['true label', 'gold label', 'truth', 'expected', 'ideal', 'answer', 'label', 'solution'],
];

export const RESPONSE_COLUMN_NAMES = [
  'prediction',
  'predicted',
  'pred',
  'model answer',
  'response',
  'output',
  'actual',
];

/** Equal for "Yes" and "true", "(B)" and "b", and "2.0" and "2". */
function normalizeAnswer(cell: Cell): string {
  const text = getCellText(cell)
    .replace(/^\((.)\)$|\.$/, '$1')
    .toLowerCase();
  return String(parseRawScore(text).value ?? text);
}

/** Whether `answer` equals `key`; null if either is missing. */
export function gradeAnswer(answer: Cell, key: Cell): Cell {
  if (isMissing(answer) || isMissing(key)) return null;
  return normalizeAnswer(answer) === normalizeAnswer(key) ? 'correct' : 'incorrect';
}

/** True if the sampled cells of `column` could be answers that are to be compared with `keyColumn`. */
export function couldHoldAnswers({ sample }: Table, column: string, keyColumn: string): boolean {
  if (findOutcomeName(column) || extractModelName(column) !== column) return false;
  const [answers, keys] = [column, keyColumn].map((name) =>
    sample.map(({ cells }) => cells[name]).filter((cell) => !isMissing(cell)),
  );
  if (answers.length === 0 || keys.length === 0) return false;
  const isOutcomeLike = (cell: Cell) => [0, 1].includes(parseRawScore(cell).value ?? NaN);
  if (answers.every(isOutcomeLike)) {
    // Beside a key with other values, or one in another notation, they are outcomes.
    const keyKinds = new Set(keys.map((cell) => parseRawScore(cell).kind));
    return keys.every(isOutcomeLike) && answers.every((cell) => keyKinds.has(parseRawScore(cell).kind));
  }
  const keyTexts = new Set(keys.map(normalizeAnswer));
  const matches = answers.filter((cell) => keyTexts.has(normalizeAnswer(cell)));
  return matches.length >= answers.length / 2 && !matches.every(isOutcomeLike);
}
