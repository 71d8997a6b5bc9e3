import { z } from 'zod';
import { fileHandleSchema } from '../../runtime/files.ts';
import { getScratchDirectory } from '../../storage/scratch.ts';
import { scoringOptionsSchema, MAX_PROMPT_LENGTH } from '../assess/request.ts';
import { defineJob, defineOperation } from '../define-operation.ts';
import { promptFileOptionsSchema } from '../importing/import-options.ts';
import type { ScoredFile } from './score-file.ts';
import { viewSchema } from './view.ts';

const MAX_PAGE_SIZE = 1_000;

const promptFileSchema = promptFileOptionsSchema.extend({ file: fileHandleSchema });
const resultIdSchema = z.object({ id: z.uuid() });
const resultViewSchema = resultIdSchema.extend({ view: viewSchema.prefault({}) });

const importScoredRows = async () => (await import('./scored-rows.ts')).ScoredRows;

export const scoreFileOperations = {
  'scoreFile.preview': defineJob({
    title: 'Reading the prompts',
    input: promptFileSchema,
    async run({ files }, { file, ...readOptions }) {
      const { previewPrompts } = await import('./preview.ts');
      return previewPrompts(files.getPath(file), readOptions);
    },
  }),

  /** Scores every row and stores the results under the returned `id` until `scoreFile.discard`, or until the engine closes. */
  'scoreFile.run': defineJob({
    title: 'Scoring a file',
    input: promptFileSchema.extend({
      options: scoringOptionsSchema.prefault({}),
      /** A system prompt that is put before each row's prompt. */
      system: z.string().max(MAX_PROMPT_LENGTH).optional(),
      /** Also stores each full assessment, for `scoreFile.assessments`. */
      keepsAssessments: z.boolean().default(false),
    }),
    async run(context, { file, ...request }, report) {
      const { scoreFile } = await import('./score-file.ts');
      return scoreFile(context, context.files.getPath(file), request, report);
    },
  }),

  /** Waits for the `scoreFile.run` that a window started before it reloaded; null if that is no longer running. */
  'scoreFile.resume': defineOperation({
    input: z.object({}),
    run: async ({ jobs }, _, signal) => (await jobs?.join('scoreFile.run', signal)) as ScoredFile | null,
  }),

  /** A page of up to `MAX_PAGE_SIZE` rows, and the total number of rows that match the filter. */
  'scoreFile.rows': defineOperation({
    input: resultViewSchema,
    run: async ({ paths }, { id, view }) =>
      (await importScoredRows()).withRows(getScratchDirectory(paths.scratch), id, (rows) => {
        const { total, rowNumbers } = rows.find({
          ...view,
          limit: Math.min(view.limit ?? MAX_PAGE_SIZE, MAX_PAGE_SIZE),
        });
        return { total, rows: [...rows.rows(rowNumbers)] };
      }),
  }),

  'scoreFile.assessments': defineOperation({
    input: resultIdSchema.extend({ afterRow: z.int().default(0) }),
    run: async ({ paths }, { id, afterRow }) =>
      (await importScoredRows()).withRows(getScratchDirectory(paths.scratch), id, (rows) =>
        rows.getAssessmentsAfter(afterRow, MAX_PAGE_SIZE),
      ),
  }),

  'scoreFile.export': defineJob({
    title: 'Exporting scores',
    input: resultViewSchema.extend({ file: fileHandleSchema }),
    async run({ files, paths }, { id, view, file }, report) {
      const { exportScores } = await import('./export-scores.ts');
      return (await importScoredRows()).withRows(
        getScratchDirectory(paths.scratch, process.ppid),
        id,
        async (rows) => ({
          rows: await exportScores(rows, view, files.getOutputPath(file), report),
        }),
      );
    },
  }),

  'scoreFile.discard': defineOperation({
    input: resultIdSchema,
    run: async ({ paths }, { id }) =>
      (await importScoredRows()).discard(getScratchDirectory(paths.scratch), id),
  }),
};
