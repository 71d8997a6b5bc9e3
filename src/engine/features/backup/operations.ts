import { z } from 'zod';
import { fileHandleSchema } from '../../runtime/files.ts';
import { defineJob, defineOperation } from '../define-operation.ts';
import { readSafetyCopies, removeSafetyCopy } from './safety-copies.ts';

const backupInputSchema = z.object({ file: fileHandleSchema });

export const backupOperations = {
  'backup.save': defineJob({
    title: 'Backing up',
    ignoresUserFit: true,
    // It does not write to the bank, but takes the write lock so that it cannot run concurrently with an import.
    writesBank: true,
    input: backupInputSchema.extend({ includesHistory: z.boolean().default(false) }),
    async run(context, { file, includesHistory }, report) {
      const { saveBackup } = await import('./save.ts');
      return saveBackup(context, context.files.getOutputPath(file), includesHistory, report);
    },
  }),

  'backup.inspect': defineJob({
    title: 'Reading a backup',
    input: backupInputSchema,
    async run(context, { file }, report) {
      const { planRestore } = await import('./restore.ts');
      return planRestore(context, context.files.getPath(file), report);
    },
  }),

  'safetyCopies.list': defineOperation({
    input: z.object({}),
    run: ({ paths }) => readSafetyCopies(paths.home),
  }),

  'safetyCopies.remove': defineOperation({
    input: z.object({ name: z.string() }),
    run: ({ paths }, { name }) => removeSafetyCopy(paths.home, name),
  }),

  'backup.restore': defineJob({
    title: 'Restoring a backup',
    ignoresUserFit: true,
    writesBank: true,
    input: backupInputSchema,
    async run(context, { file }, report) {
      const { restoreBackup } = await import('./restore.ts');
      return restoreBackup(context, context.files.getPath(file), report);
    },
  }),
};
