import { z } from 'zod';
import { parametersSchema } from '../../../core/scoring/parameters.ts';
import type { Settings } from '../../../core/scoring/preset.ts';

export const settingsSchema = z.object({
  parameters: parametersSchema,
  domains: z.record(z.string(), parametersSchema),
}) satisfies z.ZodType<Settings>;
