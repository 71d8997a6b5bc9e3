import type { ReportProgress } from '../../../shared/progress.ts';
import { getBankSnapshot } from '../../bank/snapshot.ts';
import { assessPrompts, type AssessAccess } from '../assess/assess.ts';
import { scoringOptionsSchema } from '../assess/request.ts';
import { hasPredictions, iterateItems, setPredictions, type Run } from './run-store.ts';
import type { RunModel } from './schema.ts';

/**
 * For each prompt, each model's estimated failure probability: its own if the bank knows its label, and otherwise
 * the panel's.
 */
export async function predictFailures(
  context: AssessAccess,
  prompts: string[],
  models: RunModel[],
  report: ReportProgress,
): Promise<number[][]> {
  const snapshot = await getBankSnapshot(context);
  const bankNames = models.map(
    ({ label }) => snapshot.models.find(({ name }) => name === snapshot.canonicalizeModelName(label))?.name,
  );
  const scoresByModel = new Map(bankNames.map((name) => [name, [] as number[]]));
  let done = 0;
  for (const [model, scores] of scoresByModel) {
    for await (const { verdict } of assessPrompts(context, prompts, scoringOptionsSchema.parse({ model }))) {
      scores.push(Number(verdict.score.toFixed(4)));
      report({ step: 'Scoring the prompts', done: ++done, total: prompts.length * scoresByModel.size });
    }
  }
  const columns = bankNames.map((name) => scoresByModel.get(name) ?? []);
  return prompts.map((_, index) => columns.map((scores) => scores[index]));
}

/** Stores the predictions that `run` lacks. They are never recomputed, so its own saved outcomes cannot enter them. */
export async function ensurePredictions(
  context: AssessAccess,
  run: Run,
  report: ReportProgress,
): Promise<void> {
  const { db } = context.workspace;
  if (hasPredictions(db, run.id)) return;
  const items = [...iterateItems(db, run.id)].filter(({ predicted }) => !predicted);
  const predictions = await predictFailures(
    context,
    items.map(({ prompt }) => prompt),
    run.models,
    report,
  );
  setPredictions(
    db,
    run.id,
    items.map(({ item }, index) => ({ item, predicted: predictions[index] })),
  );
}
