import { TogmalError } from '../../../shared/errors.ts';
import { listIdsByDifficulty } from '../../bank/listings.ts';
import { QuestionReader } from '../../bank/questions.ts';
import type { Database } from '../../storage/database.ts';
import { writeTable } from '../../tables/write-table.ts';

/**
 * Writes `count` public anchor questions to run a new model on, with an empty outcome column. They are evenly
 * spaced by difficulty rank, so they estimate low and high abilities equally well.
 */
export function exportLinkingQuestions(db: Database, path: string, count: number): Promise<number> {
  // Multiple-choice sources only, because a letter is easy to grade.
  const ids = listIdsByDifficulty(db, ['mmlu-pro', 'mmlu', 'medmcqa']);
  if (ids.length === 0) {
    throw new TogmalError(
      'needs-full-bank',
      'The built-in summary holds no questions to run a model on. Fetch the public bank first.',
    );
  }
  const questions = new QuestionReader(db);
  const sampleSize = Math.min(count, ids.length);
  const rows = Array.from({ length: sampleSize }, (_, index) =>
    questions.getById(ids[Math.floor(((index + 0.5) * ids.length) / sampleSize)]),
  ).flatMap((question) =>
    question
      ? { id: `${question.source}-${question.key}`, prompt: question.prompt, answer: question.answer }
      : [],
  );
  return writeTable(path, { columns: ['id', 'prompt', 'answer', 'correct'], rows: () => rows });
}
