import { DEFAULT_COVERAGE } from '../../../core/predictor/residual-bins.ts';
import { splitTask } from '../../../core/prompts/task.ts';
import type { TriageSubject } from '../../../core/triage/triage-text.ts';
import { getReviewReason, type TriageRow } from '../../../core/triage/triage.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { resolveModelName } from '../../bank/names.ts';
import { getBankSnapshot, type BankSnapshot } from '../../bank/snapshot.ts';
import type { AssessAccess } from '../assess/assess.ts';
import { mergeKnownOutcomes } from '../assess/known-outcomes.ts';
import { collectEvidence } from '../assess/prompt-evidence.ts';
import type { ScoredRows } from '../score-file/scored-rows.ts';
import { viewSchema } from '../score-file/view.ts';

/** The client holds every row, so that a change of budget needs no engine call. */
const MAX_TRIAGE_ROW_COUNT = 250_000;
const EXCERPT_LENGTH = 160;
const BATCH_SIZE = 500;

export interface FileTriageRow extends TriageRow {
  /** The row's number in the file. */
  row: number;
  /** The whole prompt, or the start of its task if the prompt is longer than `EXCERPT_LENGTH`. */
  excerpt: string;
}

const getExcerpt = (prompt: string): string =>
  prompt.length <= EXCERPT_LENGTH ? prompt : splitTask(prompt).task.slice(0, EXCERPT_LENGTH);

export interface TriageInput extends TriageSubject {
  /** Excludes the rows that could not be scored. */
  rows: FileTriageRow[];
}

type ModelPair = Pick<TriageSubject, 'usual' | 'stronger'>;

function resolveModel(snapshot: BankSnapshot, requestedName: string) {
  const name = resolveModelName(snapshot, requestedName);
  return { name, label: snapshot.models.find((model) => model.name === name)?.label ?? name };
}

function estimateRow(snapshot: BankSnapshot, prompt: string, vector: Float32Array, models: ModelPair) {
  const [usual, stronger] = [models.usual?.name, models.stronger?.name];
  const query = { coverage: DEFAULT_COVERAGE, seen: [], ignoresStoredOutcomes: true };
  const { evidence, predictChances } = collectEvidence(snapshot, prompt, vector, query);
  const chances = predictChances((name) => name === usual || name === stronger);
  const storedRows = snapshot.questions.listPromptRows(snapshot.questions.resolveIdentity(prompt));
  const { outcomes, counts } = mergeKnownOutcomes(storedRows, []);
  const getChance = (model: string | undefined) =>
    chances.find(({ name }) => name === model)?.failChance ?? null;
  const getFailure = (name: string | undefined) => {
    const outcome = outcomes.find(({ model }) => model === name);
    return outcome ? 1 - outcome.score : null;
  };
  return {
    usualChance: getChance(usual) ?? evidence.calibrated.score,
    strongerChance: getChance(stronger),
    usualFailure: usual === undefined ? (counts?.failureRate ?? null) : getFailure(usual),
    strongerFailure: getFailure(stronger),
    isTrainingRow: storedRows.some(({ layer }) => layer === 'public'),
  };
}

/** Estimates both models' failure probabilities for each scored row, and looks up their measured outcomes. */
export async function buildTriageInput(
  context: AssessAccess,
  scored: ScoredRows,
  names: { usual?: string; stronger?: string },
  report: ReportProgress,
): Promise<TriageInput> {
  const snapshot = await getBankSnapshot(context);
  const [usual, stronger] = [names.usual, names.stronger].map((name) =>
    name === undefined ? null : resolveModel(snapshot, name),
  );
  if (usual !== null && usual.name === stronger?.name)
    throw new TogmalError('invalid-input', `The usual and the stronger model are both "${usual.name}".`);
  const { total, rowNumbers } = scored.find(viewSchema.parse({}));
  if (total > MAX_TRIAGE_ROW_COUNT) {
    throw new TogmalError(
      'too-large',
      `Triage takes at most ${MAX_TRIAGE_ROW_COUNT.toLocaleString('en')} rows, and the file has ${total.toLocaleString('en')}. Use a sample to find the threshold.`,
    );
  }
  const input: TriageInput = { usual, stronger, trainingRowCount: 0, rows: [] };
  for (let start = 0; start < total; start += BATCH_SIZE) {
    const batch = [...scored.rows(rowNumbers.slice(start, start + BATCH_SIZE))].filter(
      (row) => row.scores !== null,
    );
    let index = 0;
    for await (const { vector } of context.embeddings.embedEach(batch.map(({ prompt }) => prompt))) {
      report({ step: 'Ranking the prompts', done: start + index, total });
      const { row, prompt, scores } = batch[index++];
      const { isTrainingRow, ...estimates } = estimateRow(snapshot, prompt, vector, input);
      input.trainingRowCount += Number(isTrainingRow);
      const excerpt = getExcerpt(prompt);
      input.rows.push({
        row,
        excerpt,
        ...estimates,
        reviewReason: getReviewReason(scores.confidence, scores.caution.raised),
      });
    }
  }
  if (input.rows.length === 0)
    throw new TogmalError(
      'invalid-input',
      'No row of the file could be scored, so there is nothing to route.',
    );
  return input;
}
