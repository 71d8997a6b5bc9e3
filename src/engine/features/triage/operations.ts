import { z } from 'zod';
import { REVIEW_REASONS, ROUTES } from '../../../core/triage/triage.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import { getScratchDirectory } from '../../storage/scratch.ts';
import type { Context } from '../context.ts';
import { defineJob } from '../define-operation.ts';
import type { ScoredRows } from '../score-file/scored-rows.ts';

const routedRowSchema = z.object({
  row: z.int(),
  route: z.enum(ROUTES),
  reviewReason: z.enum(REVIEW_REASONS).nullable(),
  usualChance: z.number(),
  strongerChance: z.number().nullable(),
  usualFailure: z.number().nullable(),
  strongerFailure: z.number().nullable(),
});

/** Opens the result `id` of `scoreFile.run`, which is in the scratch directory of the job's parent process. */
async function withScoredRows<Result>(
  { paths }: Pick<Context, 'paths'>,
  id: string,
  read: (rows: ScoredRows) => Promise<Result>,
): Promise<Result> {
  const { ScoredRows } = await import('../score-file/scored-rows.ts');
  return ScoredRows.withRows(getScratchDirectory(paths.scratch, process.ppid), id, read);
}

export const triageOperations = {
  /** The input of `planTriage` for a scored file. Without `usual`, the chances are the panel's. */
  'triage.prepare': defineJob({
    title: 'Ranking a file for triage',
    input: z.object({ id: z.uuid(), usual: z.string().optional(), stronger: z.string().optional() }),
    async run(context, { id, ...models }, report) {
      const { buildTriageInput } = await import('./triage-rows.ts');
      return withScoredRows(context, id, (rows) => buildTriageInput(context, rows, models, report));
    },
  }),

  'triage.export': defineJob({
    title: 'Exporting routes',
    input: z.object({ id: z.uuid(), routes: z.array(routedRowSchema), file: fileHandleSchema }),
    async run(context, { id, routes, file }) {
      const { exportRoutes } = await import('./export-routes.ts');
      const path = context.files.getOutputPath(file);
      return { rows: await withScoredRows(context, id, (rows) => exportRoutes(rows, routes, path)) };
    },
  }),
};
