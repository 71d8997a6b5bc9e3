import type { Penalties } from '../scoring/adaptive.ts';
import type { ParameterName } from '../scoring/parameters.ts';

/** The parameters that each penalty depends on, in addition to `k`. */
export const PENALTY_PARAMETERS: Record<keyof Penalties, ParameterName[]> = {
  lowSimilarity: ['similarityThreshold', 'lowSimPenalty'],
  variance: ['variancePenalty', 'varianceThreshold', 'varianceCap'],
  lowAverage: ['lowAvgPenalty', 'lowAvgThreshold'],
};
