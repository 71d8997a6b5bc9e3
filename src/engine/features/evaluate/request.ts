import { z } from 'zod';
import { RUN_KINDS } from '../../../core/evaluation/run.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import { scoringOptionsSchema } from '../assess/request.ts';
import { importOptionsSchema } from '../importing/import-options.ts';

const foldsError = { error: 'folds must be a whole number between 2 and 10' };

export const settingsInputSchema = scoringOptionsSchema.pick({ preset: true, parameters: true });

export const evaluateInputSchema = settingsInputSchema
  .extend({
    kind: z.enum(RUN_KINDS, { error: `kind must be one of ${RUN_KINDS.join(', ')}` }).default('folds'),
    /** The partition to cross-validate. A file is always scored against both partitions. */
    layer: z.enum(['public', 'own']).default('public'),
    /** Default: 5, or for the kind "source" one for each source. */
    folds: z.int(foldsError).min(2, foldsError).max(10, foldsError).optional(),
    seed: z.int({ error: 'seed must be a whole number' }).default(1),
    file: fileHandleSchema.optional(),
    /** Import options for reading `file`. */
    choices: importOptionsSchema.prefault({}),
  })
  .refine(({ kind, file }) => (kind === 'file') === (file !== undefined), {
    error: 'file is required when kind is "file", and not allowed otherwise.',
  });

export type SettingsInput = z.output<typeof settingsInputSchema>;
export type EvaluateInput = z.output<typeof evaluateInputSchema>;
