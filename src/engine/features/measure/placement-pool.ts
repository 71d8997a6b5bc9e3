import type { Corpus } from '../../../core/datasets/corpus.ts';
import { inferGraderName } from '../../../core/grading/grade.ts';
import {
  computeItemParameters,
  type ItemParameters,
  type PoolItem,
} from '../../../core/grading/placement.ts';
import { getPosterior, type RaschFit } from '../../../core/irt/rasch.ts';
import { QuestionReader } from '../../bank/questions.ts';
import type { Database } from '../../storage/database.ts';

/** Sources whose questions are self-contained, and whose keys are letters or numbers. */
const POOL_SOURCES = ['mmlu-pro', 'mmlu', 'medmcqa', 'sciq', 'lsat', 'gsm8k', 'math-l5'];
/** In characters, so that a question and its answer fit a small context. */
const MAX_PROMPT_LENGTH = 2000;

export interface PlacementQuestion {
  /** The row in the public corpus, and the id in the bank. */
  row: number;
  id: number;
  domain: string;
}

/** The distinct public questions that a grader can mark without a judge. */
export function listPlacementQuestions(
  bank: Database,
  { ids, source, sources }: Pick<Corpus, 'ids' | 'source' | 'sources'>,
): PlacementQuestion[] {
  const reader = new QuestionReader(bank);
  const prompts = new Set<string>();
  return [...ids].flatMap((id, row) => {
    const question = POOL_SOURCES.includes(sources[source[row]]) ? reader.getById(id) : undefined;
    if (!question?.answer || question.prompt.length > MAX_PROMPT_LENGTH) return [];
    // A repeated question would count one response twice.
    if (prompts.has(question.prompt)) return [];
    prompts.add(question.prompt);
    const grader = inferGraderName({ prompt: question.prompt, answer: question.answer });
    return grader === 'choice' || grader === 'number' ? [{ row, id, domain: question.domain }] : [];
  });
}

export function addItemParameters(
  questions: readonly PlacementQuestion[],
  fit: RaschFit,
): (PlacementQuestion & PoolItem)[] {
  const parametersByPattern = new Map<number, ItemParameters>();
  return questions.map((question) => {
    const pattern = fit.pattern[question.row];
    const parameters =
      parametersByPattern.get(pattern) ?? computeItemParameters(getPosterior(fit, question.row));
    parametersByPattern.set(pattern, parameters);
    return { ...question, ...parameters };
  });
}
