import { z } from 'zod';
import type { ScoredQuestion } from '../../../core/evaluation/prediction.ts';
import {
  METRIC_NAMES,
  REFERENCES,
  RUN_KINDS,
  SLICE_KINDS,
  type OodRun,
  type Run,
} from '../../../core/evaluation/run.ts';
import { buildRecord } from '../../../core/math/records.ts';
import { SCORERS } from '../../../core/scoring/scorers/index.ts';
import { bankKindSchema, partitionSchema } from '../../bank/schema.ts';
import { buildColumnSchema, defineStoredSchema } from '../../storage/stored-schema.ts';
import { settingsSchema } from '../presets/schema.ts';

const buildShape = <Key extends string, Schema>(keys: readonly Key[], schema: Schema) =>
  buildRecord(keys, () => schema);

export const runSchema = defineStoredSchema<Run>()(() => {
  const metric = z.number().nullable();
  const metrics = z.object(buildShape(METRIC_NAMES, metric));
  const interval = z.tuple([z.number(), z.number()]).nullable();
  const measured = metrics.extend({ intervals: z.object(buildShape(METRIC_NAMES, interval)) });
  const verdict = metrics
    .extend({ coverage: z.number(), meanScore: z.number(), meanDifficulty: z.number() })
    .optional();
  const metricByScorer = z.object(buildShape(SCORERS, metric));
  const curve = z.object({ x: buildColumnSchema('number'), y: buildColumnSchema('number') });
  const reliabilityBin = z.object(buildShape(['bin', 'count', 'meanScore', 'meanTruth'], z.number()));
  const plots = z.object({ roc: curve, precisionRecall: curve, reliability: z.array(reliabilityBin) });
  return z.object({
    id: z.string(),
    at: z.string(),
    kind: z.enum(RUN_KINDS),
    settings: settingsSchema.extend({
      bank: bankKindSchema,
      preset: z.string(),
      layer: partitionSchema,
      folds: z.number(),
      seed: z.number(),
      file: z.string().nullable(),
    }),
    leftOut: z.number(),
    notes: z.array(z.string()),
    questions: z.number(),
    hardShare: z.number(),
    unfamiliarShare: z.number(),
    verdict,
    ...buildShape([...SCORERS, ...REFERENCES], measured),
    calibrated: measured.extend({ coverage: z.number(), width: z.number() }),
    differences: z.array(measured.extend({ of: z.enum(SCORERS), minus: z.enum(SCORERS) })),
    plots: z.object(buildShape(SCORERS, plots)),
    bySimilarity: z.array(z.object(buildShape(['bin', 'low', 'high', 'count', ...SCORERS], z.number()))),
    slices: z.array(
      z.object({
        kind: z.enum(SLICE_KINDS),
        name: z.string(),
        questions: z.number(),
        hardShare: z.number(),
        ...buildShape(SCORERS, metrics),
        calibrated: metrics.extend({ coverage: z.number() }),
        verdict,
      }),
    ),
    insideSources: z.object({
      sources: z.array(
        z.object({
          name: z.string(),
          questions: z.number(),
          mostFailed: metricByScorer,
          oneModel: metricByScorer.extend({ chance: metric }),
        }),
      ),
      mean: metricByScorer,
      weightedMean: metricByScorer,
    }),
    modelChances: z.object({ outcomes: z.number(), auroc: metric, ece: metric }),
  });
});

/** A run's predictions as one column per field or scorer. Every column has an element for each of `keys`. */
export interface StoredPredictions {
  keys: string[];
  columns: { [Field in keyof ScoredQuestion]: ScoredQuestion[Field][] };
}

export const predictionsSchema = defineStoredSchema<StoredPredictions>()(() =>
  z
    .object({
      keys: buildColumnSchema('string'),
      columns: z.object({
        source: buildColumnSchema('string'),
        domain: buildColumnSchema('string'),
        taskKind: buildColumnSchema('string'),
        optionsRemoved: buildColumnSchema('boolean'),
        ...buildShape(
          ['difficulty', 'low', 'high', 'familiarity', 'bestSimilarity', ...SCORERS],
          buildColumnSchema('number'),
        ),
      }),
    })
    .refine(({ keys, columns }) => Object.values(columns).every(({ length }) => length === keys.length), {
      error: 'every column must have the length of keys',
    }),
);

export const oodRunSchema = defineStoredSchema<OodRun>()(() => {
  const fractions = z.object({
    flagged: z.number(),
    levels: z.object(buildShape([...SCORERS, 'verdict'], z.array(z.number()))),
  });
  return z.object({
    at: z.string(),
    bank: bankKindSchema,
    preset: z.string(),
    inside: fractions.nullable(),
    meanAuroc: z.number(),
    sets: z.array(
      fractions.extend({
        name: z.string(),
        title: z.string(),
        kind: z.string(),
        prompts: z.number(),
        auroc: z.number(),
      }),
    ),
  });
});
