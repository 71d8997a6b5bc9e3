import { z } from 'zod';
import type { Correction } from '../../core/predictor/correction.ts';
import { defineStoredSchema, float32ArraySchema } from '../storage/stored-schema.ts';
import { defineFitSlot } from './fits.ts';
import { scalingSchema } from './predictor-schema.ts';

/**
 * How a model's ability was estimated: from questions or models shared with the bank (`linked`), from a known
 * model that the user says it resembles (`resembles`), or, with neither, set to the mean (`average`).
 */
export type AbilityOrigin = 'linked' | 'resembles' | 'average';

export interface UserModel {
  name: string;
  ability: number;
  placement: AbilityOrigin;
  resembles: string | null;
}

export interface UserFit {
  /** Revision of the public fit or summary that this was fitted against. If it differs or is missing, refit first. */
  publicRevision?: string;
  /** The models that are not in the public partition. */
  models: UserModel[];
  /** Null when no user question has a measured difficulty. */
  correction: Correction | null;
}

const userFitSchema = defineStoredSchema<UserFit>()(() =>
  z.object({
    publicRevision: z.string().optional(),
    models: z.array(
      z.object({
        name: z.string(),
        ability: z.number(),
        placement: z.enum(['linked', 'resembles', 'average']),
        resembles: z.string().nullable(),
      }),
    ),
    correction: z
      .object({
        scaling: scalingSchema,
        weights: float32ArraySchema,
        reach: z.object({ from: z.number(), to: z.number() }),
      })
      .nullable(),
  }),
);

/** Present if and only if the bank has user rows. */
export const USER_FIT = defineFitSlot('own', userFitSchema);
