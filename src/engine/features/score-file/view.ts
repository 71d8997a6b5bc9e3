import { z } from 'zod';
import { SCORERS } from '../../../core/scoring/scorers/index.ts';
import { RISK_LEVELS } from '../../../core/scoring/risk.ts';

export const SCORE_NAMES = ['verdict', ...SCORERS] as const;
export type ScoreName = (typeof SCORE_NAMES)[number];

export const SORT_KEYS = ['row', 'prompt', ...SCORE_NAMES, 'familiarity'] as const;

/** Filter, sort order and pagination for a scored file's rows. The default is all rows, in file order. */
export const viewSchema = z.strictObject({
  sortBy: z.enum(SORT_KEYS).default('row'),
  descending: z.boolean().default(false),
  /** Only rows whose verdict has one of these levels; `ERROR` selects rows that could not be scored. */
  levels: z.array(z.enum([...RISK_LEVELS, 'ERROR'])).optional(),
  unfamiliar: z.boolean().optional(),
  /** Only prompts that contain this text. */
  search: z.string().max(1000).optional(),
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).optional(),
});

export type ScoredRowsView = z.output<typeof viewSchema>;
