import { z } from 'zod';
import { TogmalError } from '../../../shared/errors.ts';
import { prepareIdentityLookup } from '../../bank/identity.ts';
import { canonicalizeModelName } from '../../bank/model-names.ts';
import { createModelNameResolver } from '../../bank/models.ts';
import { RECORDED_SOURCE, deleteRecordedOutcome } from '../../bank/prompt-outcomes.ts';
import { averageObservedOutcomes } from '../assess/known-outcomes.ts';
import { assessInputSchema, promptSchema } from '../assess/request.ts';
import { defineJob } from '../define-operation.ts';

export const outcomeOperations = {
  /**
   * Saves outcomes observed on the Assess screen. A later outcome for the same model and prompt replaces the
   * earlier one.
   */
  'own.record': defineJob({
    title: 'Saving the outcomes',
    writesBank: true,
    input: z.object({
      prompt: promptSchema,
      domain: z.string().optional(),
      seen: assessInputSchema.shape.seen.refine((observed) => observed.length > 0, {
        error: 'seen must contain at least one outcome',
      }),
    }),
    async run(context, { prompt, domain, seen: observed }, report) {
      const { importRows } = await import('../importing/store/import-rows.ts');
      const outcomes = new Map(
        averageObservedOutcomes(
          observed.map((outcome) => ({ ...outcome, model: canonicalizeModelName(outcome.model) })),
        ).map(({ model, score }) => [model, score]),
      );
      return importRows(context, { source: RECORDED_SOURCE, rows: [{ prompt, domain, outcomes }] }, report);
    },
  }),

  /** Removes one outcome that `own.record` saved. */
  'own.forget': defineJob({
    title: 'Removing the outcome',
    writesBank: true,
    input: z.object({ prompt: promptSchema, model: z.string() }),
    async run(context, { prompt, model }, report) {
      const { commitWithRefit } = await import('../importing/store/edit.ts');
      const { bank } = context;
      await commitWithRefit(context, report, () => {
        if (
          !deleteRecordedOutcome(
            bank,
            prepareIdentityLookup(bank)(prompt),
            createModelNameResolver(bank)(model),
          )
        )
          throw new TogmalError('not-found', `No outcome of "${model}" is saved for this prompt.`);
      });
    },
  }),
};
