import { z } from 'zod';
import { TogmalError } from '../../../shared/errors.ts';
import { defineOperation } from '../define-operation.ts';
import { assessPrompts, assessPrompt } from './assess.ts';
import { getPreparedPrompts } from './prepared-cache.ts';
import { assessInputSchema, promptsSchema, scoringOptionsSchema } from './request.ts';

async function collectItems<Item>(items: AsyncIterable<Item>, signal?: AbortSignal): Promise<Item[]> {
  const results: Item[] = [];
  for await (const item of items) {
    if (signal?.aborted) throw new TogmalError('cancelled', 'Scoring was cancelled.');
    results.push(item);
  }
  return results;
}

export const assessOperations = {
  assess: defineOperation({ input: assessInputSchema, run: assessPrompt }),

  /** Assessments in the order of `prompts`, without per-model probabilities or the explanation. */
  'assess.many': defineOperation({
    input: scoringOptionsSchema.extend({
      prompts: promptsSchema,
      /** Off by default, so that prompts sent to the servers leave nothing on disk. */
      writesCache: z.boolean().default(false),
    }),
    run: (context, { prompts, writesCache, ...options }, signal) =>
      collectItems(assessPrompts(context, prompts, options, writesCache), signal),
  }),

  /** The data that a client needs to score `prompts` with any parameters, without further engine calls. */
  'assess.prepare': defineOperation({
    input: z.object({ prompts: promptsSchema }),
    run: (context, { prompts }, signal) => getPreparedPrompts(context, prompts, signal),
  }),
};
