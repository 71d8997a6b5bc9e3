import {
  isSelected,
  type Prediction,
  type ScoredQuestion,
  type Selection,
} from '../../../core/evaluation/prediction.ts';
import type { Run } from '../../../core/evaluation/run.ts';
import { buildRecord } from '../../../core/math/records.ts';
import { splitOptions } from '../../../core/prompts/question.ts';
import { SCORERS, type Scorer } from '../../../core/scoring/scorers/index.ts';
import { TogmalError } from '../../../shared/errors.ts';
import { QuestionReader } from '../../bank/questions.ts';
import type { Workspace } from '../../storage/workspace.ts';
import type { Context } from '../context.ts';
import { oodRunSchema, predictionsSchema, runSchema, type StoredPredictions } from './run-schema.ts';

export const SCORED_FIELDS = [
  'source',
  'domain',
  'optionsRemoved',
  'difficulty',
  'low',
  'high',
  'familiarity',
  'bestSimilarity',
  ...SCORERS,
  'taskKind',
] as const satisfies (keyof ScoredQuestion)[];

export interface RunQuestion extends ScoredQuestion {
  /** Null for a row of a test file, and for a question that was later removed from the bank. */
  questionId: number | null;
  prompt: string;
}

export const RUNS = { name: 'runs', schema: runSchema };
export const PREDICTIONS = { name: 'run-questions', schema: predictionsSchema };
export const OOD_RUNS = { name: 'outside-runs', schema: oodRunSchema };

export const getRunCollection = (workspace: Workspace) => workspace.getCollection(RUNS);
const getRunQuestionCollection = (workspace: Workspace) => workspace.getCollection(PREDICTIONS);

/** Stores the latest out-of-distribution run under the id `latest`. */
export const getOodRunCollection = (workspace: Workspace) => workspace.getCollection(OOD_RUNS);

/** `keys` has an entry for each row of the test set: a file's prompt, or a bank question's identity digest. */
export function saveRun(workspace: Workspace, run: Run, predictions: Prediction[], keys: string[]): void {
  // Truncate to 7 decimals: unlike rounding, truncation cannot move a value across a decimal bin boundary.
  const truncateDigits = (value: ScoredQuestion[keyof ScoredQuestion]) =>
    typeof value === 'number' ? Math.floor(value * 1e7) / 1e7 : value;
  const questions = {
    keys: predictions.map(({ row }) => keys[row]),
    columns: buildRecord(SCORED_FIELDS, (field) =>
      predictions.map((prediction) => truncateDigits(prediction[field])),
    ),
  } as StoredPredictions;
  workspace.runInTransaction(() => {
    getRunQuestionCollection(workspace).put(run.id, questions);
    getRunCollection(workspace).put(run.id, run);
  });
}

export function getSavedRun(workspace: Workspace, id: string): Run {
  const run = getRunCollection(workspace).get(id);
  if (!run) throw new TogmalError('not-found', `No evaluation run has id "${id}".`);
  return run;
}

export function removeRun(workspace: Workspace, id: string): void {
  workspace.runInTransaction(() => {
    getRunQuestionCollection(workspace).remove(id);
    getRunCollection(workspace).remove(id);
  });
}

/** The scored questions of the run `id`, and `attachPrompt`, which loads a question's text on demand. */
export function loadRunQuestions({ workspace, bank }: Pick<Context, 'bank' | 'workspace'>, id: string) {
  const { kind } = getSavedRun(workspace, id);
  const reader = new QuestionReader(bank);
  const stored = getRunQuestionCollection(workspace).get(id);
  const scored = (stored?.keys ?? []).map((key, index) => {
    const prediction: Record<string, unknown> = { key };
    for (const field of SCORED_FIELDS) prediction[field] = stored?.columns[field][index];
    return prediction as unknown as ScoredQuestion & { key: string };
  });
  function attachPrompt({ key, ...prediction }: ScoredQuestion & { key: string }): RunQuestion {
    if (kind === 'file') return { questionId: null, prompt: key, ...prediction };
    const question = reader.findMeasured(key);
    const prompt = question?.prompt ?? '(removed from the bank)';
    return {
      questionId: question?.id ?? null,
      prompt: prediction.optionsRemoved ? splitOptions(prompt).text : prompt,
      ...prediction,
    };
  }
  return { scored, withText: attachPrompt };
}

/** One page of the questions in `selection`, sorted by descending absolute error of `scorer`. */
export function listQuestionsByError(
  context: Pick<Context, 'bank' | 'workspace'>,
  {
    id,
    selection,
    scorer,
    offset,
    limit,
  }: { id: string; selection: Selection; scorer: Scorer; offset: number; limit: number },
): { total: number; rows: RunQuestion[] } {
  const { scored, withText: attachPrompt } = loadRunQuestions(context, id);
  const computeAbsoluteError = (prediction: ScoredQuestion) =>
    Math.abs(prediction[scorer] - prediction.difficulty);
  const selected = scored
    .filter((prediction) => isSelected(prediction, selection, scorer))
    .sort((a, b) => computeAbsoluteError(b) - computeAbsoluteError(a));
  return { total: selected.length, rows: selected.slice(offset, offset + limit).map(attachPrompt) };
}
