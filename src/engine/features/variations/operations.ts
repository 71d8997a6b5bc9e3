import { z } from 'zod';
import { findAnswerKeyError } from '../../../core/grading/grade.ts';
import { answerKeyShape } from '../../../core/grading/grader.ts';
import {
  DEFAULT_VARIATION_SEED,
  generateVariations,
  MAX_VARIATION_SEED,
  type VariedAssessment,
} from '../../../core/variations/variations.ts';
import { TogmalError } from '../../../shared/errors.ts';
import { assessPrompts } from '../assess/assess.ts';
import { MAX_PROMPT_LENGTH, promptSchema, scoringOptionsSchema } from '../assess/request.ts';
import { defineOperation } from '../define-operation.ts';

const seedError = { error: `seed must be an integer from 0 to ${MAX_VARIATION_SEED.toLocaleString('en')}` };

export const variationOperations = {
  /** Assessments of `prompt` and of each variation of it that is within the prompt length limit. */
  'variations.assess': defineOperation({
    input: scoringOptionsSchema.extend({
      prompt: promptSchema,
      ...answerKeyShape,
      seed: z
        .int(seedError)
        .min(0, seedError)
        .max(MAX_VARIATION_SEED, seedError)
        .default(DEFAULT_VARIATION_SEED),
    }),
    async run(context, { prompt, answer, grader, seed, ...options }) {
      const answerKeyError = findAnswerKeyError({ prompt, answer, grader });
      if (answerKeyError) throw new TogmalError('invalid-input', answerKeyError);
      const variedPrompts = generateVariations({ prompt, answer, grader }, seed).filter(
        (varied) => varied.prompt.length <= MAX_PROMPT_LENGTH,
      );
      const prompts = variedPrompts.map((varied) => varied.prompt);
      const results: VariedAssessment[] = [];
      for await (const assessment of assessPrompts(context, prompts, options, false))
        results.push({ variation: variedPrompts[results.length].variation, ...assessment });
      return results;
    },
  }),

  'variations.compare': defineOperation({
    input: scoringOptionsSchema.extend({ first: promptSchema, second: promptSchema }),
    run: async (context, input, signal) =>
      (await import('./compare.ts')).comparePrompts(context, input, signal),
  }),
};
