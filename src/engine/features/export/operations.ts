import { z } from 'zod';
import { fileHandleSchema } from '../../runtime/files.ts';
import { defineJob, defineOperation } from '../define-operation.ts';

export const exportOperations = {
  /** Writes `rows` supplied by the client. The extension of `file` selects the format. */
  'table.save': defineOperation({
    input: z.object({
      file: fileHandleSchema,
      columns: z.array(z.string()).min(1),
      rows: z.array(z.record(z.string(), z.json().optional())),
    }),
    async run({ files }, { file, columns, rows }) {
      const { writeTable } = await import('../../tables/write-table.ts');
      return { rows: await writeTable(files.getOutputPath(file), { columns, rows: () => rows }) };
    },
  }),

  /** Exports the whole bank, or only the questions `ids`, in that order. */
  'bank.export': defineJob({
    title: 'Exporting the bank',
    input: z.object({ file: fileHandleSchema, ids: z.instanceof(Int32Array).optional() }),
    async run({ bank, files }, { file, ids }, report) {
      const { exportBank } = await import('./export-bank.ts');
      return { rows: await exportBank(bank, files.getOutputPath(file), report, ids) };
    },
  }),

  /** Exports public anchor questions. A new model's results on them link it to the bank's ability scale. */
  'bank.exportLinking': defineJob({
    title: 'Exporting questions',
    input: z.object({ file: fileHandleSchema, count: z.int().min(1).max(10_000).default(100) }),
    async run({ bank, files }, { file, count }) {
      const { exportLinkingQuestions } = await import('./linking-questions.ts');
      return { rows: await exportLinkingQuestions(bank, files.getOutputPath(file), count) };
    },
  }),
};
