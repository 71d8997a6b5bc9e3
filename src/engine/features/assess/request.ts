import { z } from 'zod';
import { DEFAULT_COVERAGE } from '../../../core/predictor/residual-bins.ts';
import { parametersSchema } from '../../../core/scoring/parameters.ts';

/**
 * In characters (over 50 pages). The embedding uses only the first 256 tokens, and the n-gram and surface
 * features the first 8,000 characters.
 */
export const MAX_PROMPT_LENGTH = 200_000;
export const MAX_PROMPTS_PER_CALL = 10_000;

export const promptSchema = z
  .string({ error: 'Prompt must be text' })
  .max(MAX_PROMPT_LENGTH, {
    error: `Prompt is longer than the limit of ${MAX_PROMPT_LENGTH.toLocaleString('en')} characters`,
  })
  // Control (Cc) and format (Cf) characters are invisible and the tokenizer drops them, so they count as empty.
  .refine((prompt) => /[^\s\p{Cc}\p{Cf}]/u.test(prompt), { error: 'Prompt cannot be empty' });

export const promptsSchema = z.array(promptSchema).max(MAX_PROMPTS_PER_CALL, {
  error: `prompts must contain at most ${MAX_PROMPTS_PER_CALL.toLocaleString('en')} items; score a file for larger batches`,
});

const coverageError = { error: 'coverage must be a number between 0.5 and 0.95' };

/** Scoring options that do not depend on the prompt. */
export const scoringOptionsSchema = z.strictObject({
  /** Default: the active preset. */
  preset: z.string().optional(),
  /** Overrides of the preset's parameters. */
  parameters: parametersSchema.partial().optional(),
  /** Restricts the neighbors to this domain and applies the preset's override for it. */
  domain: z.string().optional(),
  /** Makes the verdict this model's failure probability. */
  model: z.string().optional(),
  /** Target coverage of the prediction interval, as a fraction of questions. */
  coverage: z
    .number(coverageError)
    .min(0.5, coverageError)
    .max(0.95, coverageError)
    .default(DEFAULT_COVERAGE),
});

export const assessInputSchema = scoringOptionsSchema.extend({
  prompt: promptSchema,
  /** Lists every model in `models`, instead of the panel and the user's, selected and tested models. */
  allModels: z.boolean().default(false),
  seen: z
    .array(
      z.strictObject({
        model: z.string(),
        passed: z.boolean(),
        /** Accepts a model that the bank lacks, which counts as a random member of the panel. */
        allowUnknown: z.boolean().optional(),
      }),
    )
    .max(100)
    .default([]),
});

export type ScoringOptions = z.output<typeof scoringOptionsSchema>;
export type AssessInput = z.output<typeof assessInputSchema>;
