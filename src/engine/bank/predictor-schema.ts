import { z } from 'zod';
import type { TreeEnsemble } from '../../core/estimators/gradient-boosting.ts';
import type { Scaling } from '../../core/features/scaling.ts';
import type { Predictor } from '../../core/predictor/predictor.ts';
import { TASK_KINDS } from '../../core/prompts/task-kind.ts';
import {
  defineStoredSchema,
  float32ArraySchema,
  float64ArraySchema,
  uint8ArraySchema,
} from '../storage/stored-schema.ts';

export const scalingSchema = defineStoredSchema<Scaling>()(() =>
  z.object({
    rarity: uint8ArraySchema,
    shapeMean: float32ArraySchema,
    shapeInverseSpread: float32ArraySchema,
    topicWeight: z.number(),
    shapeWeight: z.number(),
  }),
);

const treesSchema = defineStoredSchema<TreeEnsemble>()(() =>
  z.object({ input: uint8ArraySchema, threshold: float32ArraySchema, value: float32ArraySchema }),
);

/** Stored in a bank's public fit and in the summary file. */
export const predictorSchema = defineStoredSchema<Predictor>()(() =>
  z.object({
    version: z.literal(2).optional(),
    intercept: z.number(),
    scaling: scalingSchema,
    weights: float32ArraySchema,
    sourceWeights: float32ArraySchema.optional(),
    trees: treesSchema,
    recalibration: z.object({ raw: float32ArraySchema, difficulty: float32ArraySchema }),
    meanSignals: float32ArraySchema,
    models: z.array(
      z.object({
        name: z.string(),
        ability: z.number(),
        strengths: z.array(z.object({ domain: z.string(), offset: z.number() })).optional(),
        evidence: z
          .object({ outcomes: z.number(), sources: z.array(z.string()), domains: z.array(z.string()) })
          .optional(),
      }),
    ),
    curve: float64ArraySchema,
    bands: z.object({
      centres: float32ArraySchema,
      residuals: z.array(float32ArraySchema),
      posteriors: z.array(float32ArraySchema),
      domains: z.array(z.object({ name: z.string(), levels: float32ArraySchema })),
    }),
    spreadTrees: treesSchema,
    familiarity: z.object({ quantiles: float32ArraySchema }),
    everyday: z.object({ gate: float32ArraySchema, difficulty: float32ArraySchema }).optional(),
    widening: z.object({ familiar: z.number(), unfamiliar: z.number() }).optional(),
    taskKinds: z
      .array(z.object({ kind: z.enum(TASK_KINDS), questions: z.number(), meanDifficulty: z.number() }))
      .optional(),
  }),
);
