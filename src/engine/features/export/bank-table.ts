import { DIFFICULTY_LABELS, getRiskIndex } from '../../../core/scoring/risk.ts';
import { listRepeatIds } from '../../bank/listings.ts';
import { OutcomeReader, type OutcomeScope } from '../../bank/outcome-reader.ts';
import { QuestionReader } from '../../bank/questions.ts';
import type { Database } from '../../storage/database.ts';
import type { Cell } from '../../tables/cell.ts';
import { BANK_COLUMNS, OUTCOME_PREFIX } from './bank-columns.ts';

export type BankCells = Record<(typeof BANK_COLUMNS)[number], Cell>;

export interface BankTable {
  columns: string[];
  /** The exported rows of `id`; none if it is not a stored question. */
  getRows(id: number): BankCells[];
}

/**
 * The export format of the rows `ids`. With scope `question`, a public question is one row with all outcomes, and a
 * user question is one row per source, so that importing the file never moves an outcome to another source.
 */
export function openBankTable(db: Database, ids: Iterable<number>, scope: OutcomeScope): BankTable {
  const [questions, outcomes] = [new QuestionReader(db), new OutcomeReader(db)];
  const repeatIds = scope === 'question' ? listRepeatIds(db) : new Map<number, number[]>();
  for (const id of ids) outcomes.visitOutcomes(id, scope, () => undefined);
  const outcomeColumns = outcomes.modelNames.map((model) => OUTCOME_PREFIX + model);

  function getRows(id: number): BankCells[] {
    const question = questions.getById(id);
    if (!question) return [];
    const isPublic = question.layer === 'public';
    const cells: BankCells & Record<string, Cell> = {
      question_id: isPublic ? `${question.source}-${question.key}` : question.key,
      question_text: question.prompt,
      source_benchmark: question.source,
      domain: question.domain,
      success_rate: question.successRate,
      difficulty_score: question.difficulty,
      difficulty_label: DIFFICULTY_LABELS[getRiskIndex(question.difficulty)],
      num_models_tested: question.modelsTested,
      layer: question.layer,
      subject: question.subject,
      answer: question.answer,
      grader: question.grader,
    };
    outcomes.visitOutcomes(
      id,
      isPublic ? scope : 'row',
      (index, score) => (cells[outcomeColumns[index]] = score),
    );
    return isPublic ? [cells] : [cells, ...(repeatIds.get(id) ?? []).flatMap(getRows)];
  }
  return { columns: [...BANK_COLUMNS, ...outcomeColumns.toSorted()], getRows };
}
