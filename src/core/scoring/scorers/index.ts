import { buildRecord } from '../../math/records.ts';
import { adaptiveScorer } from './adaptive.ts';
import { baselineScorer } from './baseline.ts';
import { calibratedScorer } from './calibrated.ts';
import type { ScorerInput, ScorerDefinition } from './scorer.ts';

/**
 * In display order. Each key is a field name in assessments, runs and exports, so it must be a single lowercase
 * word.
 */
const DEFINITIONS = { baseline: baselineScorer, adaptive: adaptiveScorer, calibrated: calibratedScorer };

export type Scorer = keyof typeof DEFINITIONS;

export const SCORERS = Object.keys(DEFINITIONS) as Scorer[];

export const getScorerDefinition = (scorer: Scorer): ScorerDefinition => DEFINITIONS[scorer];

export const mapScorers = <Value>(getValue: (definition: ScorerDefinition, scorer: Scorer) => Value) =>
  buildRecord(SCORERS, (scorer) => getValue(DEFINITIONS[scorer], scorer));

export const computeAllScores = (input: ScorerInput): Record<Scorer, number> =>
  mapScorers((definition) => definition.score(input));
