import { z } from 'zod';
import { MAX_SEARCH_LENGTH } from '../../../core/explore/filter.ts';
import { getBankSnapshot } from '../../bank/snapshot.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import { defineJob, defineOperation } from '../define-operation.ts';
import { getExcerpt } from './excerpts.ts';
import { runSemanticSearch, runKeywordSearch } from './search.ts';

const MAX_EXCERPTS = 500;

export const exploreOperations = {
  'explore.catalogue': defineJob({
    title: 'Reading the bank',
    input: z.object({}),
    async run(context, _, report) {
      report({ step: 'Listing the questions' });
      const { openCatalog } = await import('./catalog.ts');
      return (await openCatalog(context)).catalog;
    },
  }),

  'explore.map': defineJob({
    title: 'Preparing the map',
    input: z.object({}),
    run: async (context, _, report) => (await import('./map.ts')).loadBankMap(context, report),
  }),

  'explore.search': defineOperation({
    input: z.object({
      text: z.string().trim().min(1).max(MAX_SEARCH_LENGTH),
      by: z.enum(['words', 'meaning']),
      /** Restricts a search by meaning to these ids. */
      among: z.instanceof(Int32Array).optional(),
    }),
    run: (context, { text, by, among }, signal) =>
      by === 'words' ? runKeywordSearch(context, text, signal) : runSemanticSearch(context, text, among),
  }),

  'explore.excerpts': defineOperation({
    input: z.object({ ids: z.array(z.int()).max(MAX_EXCERPTS) }),
    async run(context, { ids }) {
      const snapshot = await getBankSnapshot(context);
      return ids.map((id) => getExcerpt(snapshot, id));
    },
  }),

  /** Exports a selection that includes topic groups, for which `bank.export` has no columns. */
  'explore.exportGroups': defineJob({
    title: 'Exporting topic groups',
    input: z.object({ file: fileHandleSchema, ids: z.instanceof(Int32Array) }),
    async run(context, { file, ids }) {
      const { exportGroups } = await import('./export-groups.ts');
      return { rows: await exportGroups(context, ids, context.files.getOutputPath(file)) };
    },
  }),
};
