import type { AnswerKey } from '../../core/grading/grader.ts';
import { getCellText, type Cells } from './cell.ts';
import { findColumn } from './column-names.ts';
import { getCellAtPath } from './nested-cells.ts';

/** Common names of the column of expected answers, in priority order. */
export const ANSWER_COLUMN_NAMES = [
  'expected answer',
  'correct answer',
  'answer key',
  'reference answer',
  'gold answer',
  'expected output',
  'ground truth',
  'reference',
  'gold',
  'target',
  // Beside any of the others, this is a model's answer.
  'answer',
];

export interface AnswerColumns {
  answer: string | undefined;
  grader: string | undefined;
  /** Omits the fields whose cells are empty. "None" and "NA" are answers, not missing values. */
  read(cells: Cells): AnswerKey;
}

export function findAnswerColumns(columns: readonly string[], answerColumn?: string): AnswerColumns {
  const names = {
    answer: answerColumn ?? findColumn(columns, ANSWER_COLUMN_NAMES),
    grader: findColumn(columns, ['grader']),
  };
  return {
    ...names,
    read: (cells) =>
      Object.fromEntries(
        Object.entries(names).flatMap(([field, column]) => {
          const text = column === undefined ? '' : getCellText(getCellAtPath(cells, column));
          return text === '' ? [] : [[field, text]];
        }),
      ),
  };
}
