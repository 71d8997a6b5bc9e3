import { z } from 'zod';
import { FIT_OBJECTIVE_NAMES } from '../../../core/suites/fit-result.ts';
import { MAX_CASE_COUNT } from '../../../core/suites/suite.ts';
import { GRIDS, gridSchema, countGridPoints } from '../../../core/tuning/grid.ts';
import { OBJECTIVE_NAMES } from '../../../core/tuning/objectives.ts';
import { TogmalError } from '../../../shared/errors.ts';
import { defineJob, defineOperation } from '../define-operation.ts';
import { settingsSchema } from '../presets/schema.ts';
import { caseSchema } from '../suites/schema.ts';
import {
  getLiveSampleCacheKey,
  computeLiveBankMetrics,
  computeObjectiveCurves,
  PREPARE_JOB_TITLE,
} from './live.ts';
import { getSearchCollection } from './saved-searches.ts';

const partitionSchema = z.enum(['public', 'own']).default('public');
const objectiveSchema = z
  .enum(OBJECTIVE_NAMES, { error: `objective must be one of ${OBJECTIVE_NAMES.join(', ')}` })
  .default('auroc');

const seedSchema = z.int({ error: 'seed must be a whole number' }).default(0);

/** The persisted UI state of the Workbench. */
const workbenchStateSchema = z.object({
  /** Unsaved slider values; null if they equal the active preset. */
  draft: settingsSchema.nullable().default(null),
  layer: partitionSchema,
  objective: objectiveSchema,
  grid: gridSchema.default(GRIDS.standard),
  byDomain: z.boolean().default(false),
});

export const WORKBENCH = { name: 'workbench', schema: workbenchStateSchema };

export const tuningOperations = {
  'workbench.get': defineOperation({
    input: z.object({}),
    run: ({ workspace }) => workbenchStateSchema.parse(workspace.getCollection(WORKBENCH).get('desk') ?? {}),
  }),

  'workbench.put': defineOperation({
    input: workbenchStateSchema,
    run: ({ workspace }, workbenchState) => workspace.getCollection(WORKBENCH).put('desk', workbenchState),
  }),

  'tuning.measure': defineOperation({
    input: z.object({ layer: partitionSchema, settings: settingsSchema }),
    run: (context, { layer: partition, settings }) => computeLiveBankMetrics(context, partition, settings),
  }),

  'tuning.curves': defineOperation({
    input: z.object({
      layer: partitionSchema,
      objective: objectiveSchema,
      settings: settingsSchema,
      domain: z.string().nullable().default(null),
    }),
    run: computeObjectiveCurves,
  }),

  /**
   * Caches the sample that `tuning.measure` and `tuning.curves` need; they start this job themselves.
   * `withOutside` may download the out-of-distribution prompts.
   */
  'tuning.prepare': defineJob({
    title: PREPARE_JOB_TITLE,
    input: z.object({
      layer: partitionSchema,
      acrossSources: z.boolean().default(false),
      withOutside: z.boolean(),
    }),
    async run(context, sampleOptions, report) {
      const { buildLiveSample } = await import('./live-sample.ts');
      await context.cache.getOrCompute(...getLiveSampleCacheKey(context, sampleOptions), () =>
        buildLiveSample(context, sampleOptions, report),
      );
    },
  }),

  'tuning.search': defineJob({
    title: 'Searching for settings',
    input: z.object({
      layer: partitionSchema,
      objective: objectiveSchema,
      grid: gridSchema.default(GRIDS.standard),
      byDomain: z.boolean().default(false),
      seed: seedSchema,
    }),
    async run(context, { layer: partition, ...plan }, report) {
      const { runGridSearch } = await import('./search.ts');
      return runGridSearch(context, partition, plan, report);
    },
  }),

  'tuning.fitSuite': defineOperation({
    input: z.object({
      cases: z.array(caseSchema).max(MAX_CASE_COUNT),
      objective: z.enum(FIT_OBJECTIVE_NAMES).optional(),
      domains: settingsSchema.shape.domains.default({}),
      layer: partitionSchema,
      seed: seedSchema,
    }),
    async run(context, request, signal) {
      const { fitSuiteToBank } = await import('./fit-suite.ts');
      return fitSuiteToBank(context, request, signal);
    },
  }),

  /** Newest first. */
  'searches.list': defineOperation({
    input: z.object({}),
    run: ({ workspace }) =>
      getSearchCollection(workspace)
        .list()
        .map(({ id, at: createdAt, objective, grid, byDomain }) => ({
          id,
          at: createdAt,
          objective,
          points: countGridPoints(grid),
          isByDomain: byDomain !== null,
        }))
        .reverse(),
  }),

  'searches.get': defineOperation({
    input: z.object({ id: z.string() }),
    run({ workspace }, { id }) {
      const search = getSearchCollection(workspace).get(id);
      if (!search) throw new TogmalError('not-found', `No saved search has id "${id}".`);
      return search;
    },
  }),

  'searches.remove': defineOperation({
    input: z.object({ id: z.string() }),
    run: ({ workspace }, { id }) => getSearchCollection(workspace).remove(id),
  }),
};
