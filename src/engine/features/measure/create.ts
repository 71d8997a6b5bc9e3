import type { z } from 'zod';
import { selectAuditSample } from '../../../core/grading/audit.ts';
import { createSeededRandom } from '../../../core/math/random.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { ClientPool } from '../../llm/client-pool.ts';
import type { Database } from '../../storage/database.ts';
import type { Context } from '../context.ts';
import { loadPlacementPool, PLACEMENT_INSTRUCTION } from './placement.ts';
import { predictFailures } from './predict.ts';
import { readItems } from './read-items.ts';
import { buildJudgeModel, buildRunModels, connectModel } from './run-models.ts';
import { computeFingerprint, insertRun, listRuns, updateRun, type NewItem, type Run } from './run-store.ts';
import type {
  createAuditSchema,
  createPlacementSchema,
  createRunSchema,
  ModelChoice,
  RunDefinition,
  RunOptions,
} from './schema.ts';
import { summarizeRun, type RunAccess } from './summary.ts';

/** Checks that every model's server answers and has consent, and returns the fields that all kinds of run share. */
async function checkModels(
  db: Database,
  choices: ModelChoice[],
  samples: number,
  options: RunOptions,
  report: ReportProgress,
) {
  const { settings, concurrency, timeoutSeconds, fresh } = options;
  const models = buildRunModels(db, choices, settings, samples);
  const judge = buildJudgeModel(db, options.judge);
  const pool = new ClientPool();
  try {
    for (const model of judge ? [...models, judge] : models) {
      const onWait = (cause: string) => report({ step: `Waiting: ${model.endpoint} ${cause}` });
      model.isRemote = (
        await connectModel(db, pool, model, { timeoutMs: 1000 * timeoutSeconds, onWait })
      ).isRemote;
    }
  } finally {
    await pool.close();
  }
  return { createdAt: new Date().toISOString(), models, judge, samples, concurrency, timeoutSeconds, fresh };
}

/** An identical run that has requests left, with the new options that do not affect its responses. */
function findResumableRun(
  context: RunAccess,
  definition: RunDefinition,
  items: readonly NewItem[],
): Run | undefined {
  const { db } = context.workspace;
  const [run] = listRuns(db, computeFingerprint(definition, items));
  if (!run) return undefined;
  const { status, errors } = summarizeRun(context, run);
  const { concurrency, timeoutSeconds } = definition;
  return status === 'finished' && errors === 0
    ? undefined
    : updateRun(db, run, { concurrency, timeoutSeconds });
}

function requireJudge({ judge }: RunOptions, items: readonly NewItem[]): void {
  const item = items.find(({ grader }) => grader === 'judge');
  if (item && !judge)
    throw new TogmalError('invalid-input', `Row ${item.row} uses the judge grader. Choose a judge model.`);
}

export async function createRun(
  context: Context,
  input: z.output<typeof createRunSchema>,
  report: ReportProgress,
): Promise<Run> {
  const { db } = context.workspace;
  const { name, items, notes } = await readItems(context, input.prompts, input.grader);
  requireJudge(input, items);
  const definition: RunDefinition = {
    ...(await checkModels(db, input.models, input.samples, input, report)),
    kind: 'run',
    name: input.name ?? name,
    promptCount: items.length,
    notes,
  };
  return findResumableRun(context, definition, items) ?? insertRun(db, definition, items);
}

export async function createAudit(
  context: Context,
  input: z.output<typeof createAuditSchema>,
  report: ReportProgress,
): Promise<Run> {
  const { db } = context.workspace;
  const { name, items, notes } = await readItems(context, input.prompts, input.grader);
  requireJudge(input, items);
  const definition: RunDefinition = {
    ...(await checkModels(db, [input.model], 1, input, report)),
    kind: 'audit',
    name: input.name ?? name,
    promptCount: Math.min(input.sampleSize, items.length),
    notes,
  };
  const resumable = findResumableRun(context, definition, items);
  if (resumable) return resumable;

  const predictions = await predictFailures(
    context,
    items.map(({ prompt }) => prompt),
    definition.models,
    report,
  );
  const random = createSeededRandom(definition.models[0].settings.seed);
  const sample = new Set(
    selectAuditSample(
      predictions.map(([score]) => score),
      input.sampleSize,
      random,
    ),
  );
  return insertRun(
    db,
    definition,
    items.map((item, index) => ({ ...item, predicted: predictions[index], isSelected: sample.has(index) })),
  );
}

export async function createPlacement(
  context: Context,
  input: z.output<typeof createPlacementSchema>,
  report: ReportProgress,
): Promise<Run> {
  const { db } = context.workspace;
  const settings = { ...input.settings, instruction: input.settings.instruction ?? PLACEMENT_INSTRUCTION };
  const shared = await checkModels(db, [input.model], 1, { ...input, settings }, report);
  report({ step: 'Choosing the questions' });
  const { pool, scale } = loadPlacementPool(context.bank);
  const definition: RunDefinition = {
    ...shared,
    kind: 'placement',
    name: input.name ?? `Placement of ${shared.models[0].label}`,
    promptCount: Math.min(input.questions, pool.length),
    notes: [],
    scale,
  };
  return findResumableRun(context, definition, []) ?? insertRun(db, definition, []);
}
