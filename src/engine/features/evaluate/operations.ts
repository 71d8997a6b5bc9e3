import { z } from 'zod';
import { SLICE_KINDS } from '../../../core/evaluation/run.ts';
import { SCORERS } from '../../../core/scoring/scorers/index.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import { assertNotInput } from '../../runtime/output-paths.ts';
import { defineJob, defineOperation } from '../define-operation.ts';
import { evaluateInputSchema, settingsInputSchema } from './request.ts';
import {
  getOodRunCollection,
  removeRun,
  getRunCollection,
  getSavedRun,
  listQuestionsByError,
} from './saved-runs.ts';

const runIdSchema = z.object({ id: z.string() });

const selectionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('all') }),
  z.object({ kind: z.enum(SLICE_KINDS), name: z.string() }),
  z.object({ kind: z.literal('reliability'), bin: z.int() }),
  z.object({ kind: z.literal('similarity'), bin: z.int() }),
]);

export const evaluateOperations = {
  evaluate: defineJob({
    title: 'Evaluating the scores',
    input: evaluateInputSchema,
    run: async (context, input, report) =>
      (await import('./evaluate.ts')).runEvaluation(context, input, report),
  }),

  /** Newest first. */
  'runs.list': defineOperation({
    input: z.object({}),
    run: ({ workspace }) =>
      getRunCollection(workspace)
        .list()
        .map(({ id, at: createdAt, kind, settings, questions, calibrated }) => ({
          id,
          at: createdAt,
          kind,
          settings,
          questions,
          auroc: calibrated.auroc,
        }))
        .reverse(),
  }),

  'runs.get': defineOperation({
    input: runIdSchema,
    run: ({ workspace }, { id }) => getSavedRun(workspace, id),
  }),

  'runs.remove': defineOperation({
    input: runIdSchema,
    run: ({ workspace }, { id }) => removeRun(workspace, id),
  }),

  'runs.questions': defineOperation({
    input: runIdSchema.extend({
      selection: selectionSchema.default({ kind: 'all' }),
      scorer: z.enum(SCORERS).default('calibrated'),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(1000).default(200),
    }),
    run: listQuestionsByError,
  }),

  /** The extension of `file` selects the format. */
  'runs.export': defineJob({
    title: 'Exporting the run',
    input: runIdSchema.extend({
      file: fileHandleSchema,
      part: z.enum(['figures', 'questions']).default('figures'),
      /** The run's input. A run stores only its name, so by default no existing file of that name is replaced. */
      inputFile: fileHandleSchema.optional(),
    }),
    async run(context, { id, file, part, inputFile }) {
      const { files, workspace } = context;
      const outputPath = files.getOutputPath(file);
      const inputName = getSavedRun(workspace, id).settings.file;
      const inputPaths = inputFile ? [files.getPath(inputFile)] : files.findExistingPaths(inputName ?? '');
      for (const inputPath of inputPaths) assertNotInput(outputPath, inputPath);
      const { exportRunMetrics, exportRunQuestions } = await import('./export-run.ts');
      await (part === 'figures' ? exportRunMetrics : exportRunQuestions)(context, id, outputPath);
    },
  }),

  /** Out-of-distribution evaluation. Downloads the prompt sets on first use. */
  ood: defineJob({
    title: 'Testing on outside prompts',
    input: settingsInputSchema,
    run: async (context, input, report) => (await import('./ood.ts')).evaluateOod(context, input, report),
  }),

  'ood.latest': defineOperation({
    input: z.object({}),
    run: ({ workspace }) => getOodRunCollection(workspace).get('latest') ?? null,
  }),
};
