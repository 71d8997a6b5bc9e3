import { z } from 'zod';
import type { ReportProgress } from '../../../shared/progress.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import type { Context } from '../context.ts';
import { defineJob } from '../define-operation.ts';
import { importOptionsSchema } from './import-options.ts';

const importRequestSchema = z.object({
  /** Tables, logs, or directories of logs. */
  files: z.array(fileHandleSchema).min(1),
  choices: importOptionsSchema.default({}),
  /** Averages the outcomes with those that the source has, instead of replacing them. */
  rerun: z.boolean().optional(),
});

async function analyzeImportFiles(
  context: Context,
  { files, choices: importOptions }: z.output<typeof importRequestSchema>,
  report: ReportProgress,
) {
  const { analyzeResultFiles } = await import('./read-results.ts');
  const { buildImportOverview } = await import('./overview.ts');
  const results = await analyzeResultFiles(
    files.map((file) => context.files.getPath(file)),
    importOptions,
    report,
  );
  return { results, overview: await buildImportOverview(context, results, report) };
}

export const importOperations = {
  /** Dry run: reports how the files would be parsed and which rows they would add. */
  'import.preview': defineJob({
    title: 'Reading the results',
    input: importRequestSchema,
    async run(context, input, report) {
      const { previewImportCounts } = await import('./store/import-rows.ts');
      const { results, overview } = await analyzeImportFiles(context, input, report);
      return { ...overview, adds: previewImportCounts(context, results.source, results.rows, input.rerun) };
    },
  }),

  /** If `needs` names a missing import option, nothing is written and `imported` is null. */
  'import.run': defineJob({
    title: 'Importing results',
    writesBank: true,
    input: importRequestSchema.extend({ resembles: z.string().optional() }),
    async run(context, input, report) {
      const { requireRows } = await import('./read-results.ts');
      const { importRows } = await import('./store/import-rows.ts');
      const { results, overview } = await analyzeImportFiles(context, input, report);
      if (results.needs) return { ...overview, imported: null };
      requireRows(results);
      const { source, rows } = results;
      return {
        ...overview,
        imported: await importRows(
          context,
          { source, rows, resembles: input.resembles, rerun: input.rerun },
          report,
        ),
      };
    },
  }),

  'bank.remove': defineJob({
    title: 'Removing a source',
    writesBank: true,
    input: z.object({ source: z.string() }),
    run: async (context, { source }, report) =>
      (await import('./store/edit.ts')).removeSource(context, source, report),
  }),

  /** Undoes the merge of `model`. */
  'models.unmerge': defineJob({
    title: 'Undoing a merge',
    writesBank: true,
    input: z.object({ model: z.string() }),
    run: async (context, { model }, report) =>
      (await import('./store/edit.ts')).unmergeModel(context, model, report),
  }),

  /** Reports the outcomes of the imported model `from` under `into`, now and in later imports. */
  'models.merge': defineJob({
    title: 'Merging models',
    writesBank: true,
    input: z.object({ from: z.string(), into: z.string() }),
    run: async (context, { from, into }, report) =>
      (await import('./store/edit.ts')).mergeModels(context, from, into, report),
  }),

  /** Sets the ability of the unlinked imported `model` from the public model `resembles`; null clears the setting. */
  'models.resemble': defineJob({
    title: 'Placing a model',
    writesBank: true,
    input: z.object({ model: z.string(), resembles: z.string().nullable() }),
    run: async (context, { model, resembles }, report) =>
      (await import('./store/edit.ts')).setResemblance(context, model, resembles, report),
  }),
};
