import { z } from 'zod';
import { answerKeyShape } from '../../../core/grading/grader.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import type { Context } from '../context.ts';
import { defineJob, defineOperation } from '../define-operation.ts';
import { setFailureRates } from '../suites/store.ts';
import { ResponseStore } from './response-store.ts';
import { removeRunLock } from './run-lock.ts';
import { getRun, listRuns, removeRun, setCancelled } from './run-store.ts';
import {
  createAuditSchema,
  createPlacementSchema,
  createRunSchema,
  gridFilterSchema,
  pageShape,
  trySchema,
} from './schema.ts';
import { summarizeRun } from './summary.ts';

const indexSchema = z.int().min(0);
const runIdSchema = z.object({ id: z.string() });
const runPageSchema = runIdSchema.extend(pageShape);
const comparedSideSchema = runIdSchema.extend({ model: indexSchema.default(0) });

const importCreators = () => import('./create.ts');
const importViews = () => import('./views.ts');
const emitChange = ({ emit }: Pick<Context, 'emit'>) =>
  emit({ type: 'workspace-changed', collection: 'measurements' });

/**
 * Every kind of run is created, then started, then read. `model` in a result is an index into the run's `models`.
 * Changes emit `workspace-changed`: for the collection `measurements`, or for null (twice a second at most) while a
 * job writes. Prompts, responses and reasons are untrusted text.
 */
export const measureOperations = {
  /**
   * Runs one prompt on `models` side by side, and stores nothing. Text arrives as `response-text` events with this
   * `tryId`; the result's `text` then replaces it, without inline reasoning. Abort the call to cancel. With an `answer`,
   * each response has a `grade`; `groups` and `wrongProbability` are always computed. A server's fault is that
   * response's `error`. Throws `needs-consent` before any prompt is sent.
   */
  'measure.try': defineOperation({
    input: trySchema,
    run: async (context, input, signal) =>
      (await import('./try-prompt.ts')).tryPrompt(context, input, signal),
  }),

  /**
   * Reads the prompts, checks the servers and their consent, and stores a run without sending a prompt. If the
   * latest identical run is incomplete, returns it instead. So do the next two operations.
   */
  'measure.createRun': defineJob({
    title: 'Preparing a run',
    input: createRunSchema,
    run: async (context, input, report) =>
      summarizeRun(context, await (await importCreators()).createRun(context, input, report)),
  }),

  /** Scores every row, and selects the sample that `measure.start` asks. Read the result with `measure.audit`. */
  'measure.createAudit': defineJob({
    title: 'Preparing an audit',
    input: createAuditSchema,
    run: async (context, input, report) =>
      summarizeRun(context, await (await importCreators()).createAudit(context, input, report)),
  }),

  /**
   * Throws `needs-full-bank` on the summary. Read the result with `measure.placement`. After `measure.save`, the model
   * can be chosen wherever the bank's models can.
   */
  'measure.createPlacement': defineJob({
    title: 'Preparing a placement',
    input: createPlacementSchema,
    run: async (context, input, report) =>
      summarizeRun(context, await (await importCreators()).createPlacement(context, input, report)),
  }),

  /**
   * Starts or resumes a run: asks for each response that is missing or failed, and for no other. Progress counts
   * responses, with `secondsLeft`. Throws `cancelled`, `busy` if it is running already, or `endpoint-failed` once the
   * other models are done; every finished response is kept.
   */
  'measure.start': defineJob({
    title: 'Running the models',
    input: runIdSchema,
    async run(context, { id }, report) {
      const { executeRun } = await import('./runner.ts');
      const run = getRun(context.workspace.db, id);
      await executeRun(context, run, report);
      return summarizeRun(context, run);
    },
  }),

  /** Stops a run within a moment, whichever program started it. Aborting the `measure.start` call also stops it. */
  'measure.cancel': defineOperation({
    input: runIdSchema,
    run: ({ workspace: { db } }, { id }) => setCancelled(db, getRun(db, id).id, true),
  }),

  /** Newest first. */
  'measure.list': defineOperation({
    input: z.object({}),
    run: (context) => listRuns(context.workspace.db).map((run) => summarizeRun(context, run)),
  }),

  'measure.get': defineOperation({
    input: runIdSchema,
    run: (context, { id }) => summarizeRun(context, getRun(context.workspace.db, id)),
  }),

  /** A page of prompts (excerpts), each with a cell of counts for each model. Counts below `samples` are pending. */
  'measure.grid': defineOperation({
    input: runPageSchema.extend({ filter: gridFilterSchema.default('all'), search: z.string().default('') }),
    run: async ({ workspace: { db } }, { id, filter, search, ...page }) =>
      (await importViews()).getGrid(db, getRun(db, id), filter, search, page),
  }),

  /** One prompt in full, with every response, its grade and reason, and the agreement groups. */
  'measure.responses': defineOperation({
    input: runIdSchema.extend({ item: indexSchema }),
    run: async ({ workspace: { db } }, { id, item }) =>
      (await importViews()).getItemResponses(db, getRun(db, id), item),
  }),

  /** The ungraded responses that have text to grade by hand. Failed requests and empty responses are left out. */
  'measure.ungraded': defineOperation({
    input: runPageSchema,
    run: async ({ workspace: { db } }, { id, ...page }) =>
      (await importViews()).getUngradedQueue(db, getRun(db, id), page),
  }),

  /** The five commonest reasons why responses are ungraded, failed requests included. */
  'measure.ungradedReasons': defineOperation({
    input: runIdSchema,
    run: async ({ workspace: { db } }, { id }) =>
      (await importViews()).listUngradedReasons(db, getRun(db, id)),
  }),

  /** Sets the user's grade, which survives regrading; null returns to the grader's. Returns the response. */
  'measure.correct': defineOperation({
    input: runIdSchema.extend({
      item: indexSchema,
      model: indexSchema,
      sample: indexSchema.default(0),
      grade: z.enum(['pass', 'fail']).nullable(),
    }),
    run(context, { id, grade, ...responseId }) {
      const responses = new ResponseStore(context.workspace.db, id);
      responses.setCorrection(responseId, grade);
      emitChange(context);
      return responses.get(responseId);
    },
  }),

  /**
   * Grades the stored responses again and sends no request: those of `item`, or all. `grader` and `answer` replace the
   * items' own, and null clears them. A changed rubric leaves its responses ungraded until `measure.start`.
   */
  'measure.regrade': defineJob({
    title: 'Regrading',
    input: runIdSchema
      .extend({
        item: indexSchema.optional(),
        answer: answerKeyShape.answer.nullable(),
        grader: answerKeyShape.grader.nullable(),
      })
      .refine(({ item, answer }) => item !== undefined || answer === undefined, {
        error: 'answer needs an item',
        path: ['answer'],
      }),
    async run(context, { id, ...request }, report) {
      const { regradeRun } = await import('./regrade.ts');
      const run = getRun(context.workspace.db, id);
      const changed = regradeRun(context.workspace, run, request, report);
      return { ...summarizeRun(context, run), changed };
    },
  }),

  /** Scores the run's prompts, once. Call it when `hasPredictions` is false; saving and auditing do it themselves. */
  'measure.predict': defineJob({
    title: 'Scoring the prompts of a run',
    input: runIdSchema,
    async run(context, { id }, report) {
      const { ensurePredictions } = await import('./predict.ts');
      await ensurePredictions(context, getRun(context.workspace.db, id), report);
    },
  }),

  /**
   * Predicted against measured failure rates: each model's means, and a page of cells, largest difference first.
   * Empty until `measure.predict`.
   */
  'measure.surprises': defineOperation({
    input: runPageSchema.extend({ model: indexSchema.optional() }),
    run: async ({ workspace: { db } }, { id, model, ...page }) =>
      (await importViews()).getSurprises(db, getRun(db, id), model, page),
  }),

  /**
   * Compares a model of one run with a model of another, or of the same, on the prompts that both have graded.
   * `rows` are the prompts that changed, regressions from `first` to `second` first. `pValue` is the exact sign test's.
   */
  'measure.compare': defineOperation({
    input: z.object({ first: comparedSideSchema, second: comparedSideSchema, ...pageShape }),
    run: async ({ workspace }, { first, second, ...page }) =>
      (await import('./compare.ts')).compareRuns(workspace.db, first, second, page),
  }),

  /**
   * An audit's failure rate (null until a row is graded), and a page of all the file's rows, riskiest first. The
   * interval counts ungraded and pending rows of the sample at their worst, so it narrows as they are graded.
   */
  'measure.audit': defineOperation({
    input: runPageSchema,
    run: async ({ workspace: { db } }, { id, ...page }) =>
      (await import('./audit.ts')).getAudit(db, getRun(db, id), page),
  }),

  /** A placement's estimate from the grades so far; null until one is graded. */
  'measure.placement': defineOperation({
    input: runIdSchema,
    run: async ({ workspace: { db } }, { id }) =>
      (await import('./placement.ts')).computePlacement(db, getRun(db, id)),
  }),

  /** Writes one row for each response, or with `table: 'audit'` for each row of an audited file. */
  'measure.export': defineJob({
    title: 'Exporting a run',
    input: runIdSchema.extend({
      file: fileHandleSchema,
      table: z.enum(['responses', 'audit']).default('responses'),
    }),
    async run({ workspace: { db }, files }, { id, file, table }) {
      const { exportAudit, exportResponses } = await import('./export-run.ts');
      return {
        rows: await (table === 'audit' ? exportAudit : exportResponses)(
          db,
          getRun(db, id),
          files.getOutputPath(file),
        ),
      };
    },
  }),

  /**
   * Imports the graded responses into `source`, under each model's `label`, and returns the import's report. Saving
   * again replaces them. Default source: the one last saved to, else `placement` for a placement, else the run's name.
   */
  'measure.save': defineJob({
    title: 'Saving a run to the bank',
    writesBank: true,
    input: runIdSchema.extend({ source: z.string().optional() }),
    async run(context, { id, source }, report) {
      const { saveRun } = await import('./save-run.ts');
      const run = getRun(context.workspace.db, id);
      const defaultSource =
        run.savedSource ?? (run.kind === 'placement' ? 'placement' : run.name.slice(0, 100));
      return saveRun(context, run, source ?? defaultSource, report);
    },
  }),

  /** Sets each case of the suite to its prompt's failure rate in the run, averaged over the models. */
  'measure.copyToSuite': defineOperation({
    input: runIdSchema.extend({ suiteId: z.string() }),
    async run({ workspace }, { id, suiteId }) {
      const rates = (await importViews()).listPromptFailureRates(workspace.db, getRun(workspace.db, id));
      return setFailureRates(workspace, suiteId, rates);
    },
  }),

  /** Stops the run and erases its prompts and responses. Outcomes saved to the bank stay in their source. */
  'measure.remove': defineOperation({
    input: runIdSchema,
    run(context, { id }) {
      removeRun(context.workspace.db, id);
      removeRunLock(context.paths.home, id);
      emitChange(context);
    },
  }),
};
