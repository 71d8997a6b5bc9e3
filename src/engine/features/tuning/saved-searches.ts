import { z } from 'zod';
import { buildRecord } from '../../../core/math/records.ts';
import type { BankKind } from '../../../core/scoring/assessment.ts';
import { parametersSchema } from '../../../core/scoring/parameters.ts';
import { TUNING_METRIC_NAMES } from '../../../core/tuning/bank-metrics.ts';
import { gridSchema } from '../../../core/tuning/grid.ts';
import { OBJECTIVE_NAMES } from '../../../core/tuning/objectives.ts';
import type { SearchResult } from '../../../core/tuning/search-result.ts';
import { bankKindSchema, partitionSchema, type Partition } from '../../bank/schema.ts';
import { defineStoredSchema } from '../../storage/stored-schema.ts';
import type { Workspace } from '../../storage/workspace.ts';

export interface SavedSearch extends SearchResult {
  id: string;
  /** ISO 8601 timestamp. */
  at: string;
  bank: BankKind;
  layer: Partition;
}

const savedSearchSchema = defineStoredSchema<SavedSearch>()(() => {
  const metric = z.number().nullable();
  const metrics = z.object(buildRecord(TUNING_METRIC_NAMES, () => metric));
  const comparison = z.object({
    value: metric,
    reference: metric,
    interval: z.tuple([z.number(), z.number()]).nullable(),
  });
  const domainResult = comparison.extend({
    domain: z.string(),
    questions: z.number(),
    best: parametersSchema,
    isKept: z.boolean(),
  });
  return z.object({
    id: z.string(),
    at: z.string(),
    bank: bankKindSchema,
    layer: partitionSchema,
    objective: z.enum(OBJECTIVE_NAMES),
    grid: gridSchema,
    seed: z.number(),
    questions: z.number(),
    outsidePrompts: z.number(),
    best: parametersSchema,
    outer: metrics,
    defaults: metrics,
    comparison,
    chance: comparison.optional(),
    folds: z.array(z.object({ point: z.number(), inner: metric, outer: metric, defaults: metric })),
    inner: z.array(metric),
    byDomain: z.object({ domains: z.array(domainResult), together: comparison }).nullable(),
  });
});

export const SEARCHES = { name: 'searches', schema: savedSearchSchema };

export const getSearchCollection = (workspace: Workspace) => workspace.getCollection(SEARCHES);
