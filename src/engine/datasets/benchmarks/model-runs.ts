import { canonicalizeModelName } from '../../bank/model-names.ts';
import type { PinnedFile } from '../../download/checksum.ts';
import type { PublicQuestion } from '../source.ts';

/** One model's attempt at one question. */
export interface ModelAttempt {
  question: Omit<PublicQuestion, 'outcomes'>;
  isCorrect: boolean;
}

/**
 * Joins per-model files into questions by key. If a question's text differs between files, the first file's is
 * used.
 */
export async function joinModelRuns(
  files: PinnedFile[],
  getModelName: (file: PinnedFile) => string,
  readAttempts: (file: PinnedFile) => Promise<ModelAttempt[]>,
): Promise<PublicQuestion[]> {
  const questions = new Map<string, PublicQuestion>();
  for (const file of files) {
    const model = canonicalizeModelName(getModelName(file));
    for (const { question, isCorrect } of await readAttempts(file)) {
      const joined = questions.get(question.key) ?? { ...question, outcomes: new Map<string, number>() };
      joined.outcomes.set(model, Number(isCorrect));
      questions.set(question.key, joined);
    }
  }
  return [...questions.values()];
}
