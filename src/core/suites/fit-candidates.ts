import {
  DEFAULT_PARAMETERS,
  PARAMETER_NAMES,
  PARAMETERS,
  type ScoringParameters,
} from '../scoring/parameters.ts';
import { listGridPoints, type Grid } from '../tuning/grid.ts';

/** The variance penalty keeps its defaults, because it seldom applies. */
const FIT_GRID = {
  k: [3, 5, 7, 10, 15, 25, 50],
  similarityThreshold: [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1],
  lowSimPenalty: [0, 0.1, 0.25, 0.5, 0.75, 1, 1.5],
  lowAvgPenalty: [0, 0.2, 0.4, 0.8],
  lowAvgThreshold: [0.3, 0.5, 0.7],
} satisfies Grid;

export const FITTED_PARAMETER_NAMES = Object.keys(FIT_GRID) as (keyof typeof FIT_GRID)[];

const computeDistanceFromDefaults = (point: ScoringParameters) =>
  PARAMETER_NAMES.reduce(
    (sum, name) =>
      sum + Math.abs(point[name] - DEFAULT_PARAMETERS[name]) / (PARAMETERS[name].max - PARAMETERS[name].min),
    0,
  );

/** A threshold has no effect while its penalty is 0, so only its default is tried then. */
const isRedundant = (point: ScoringParameters) =>
  (point.lowSimPenalty === 0 && point.similarityThreshold !== DEFAULT_PARAMETERS.similarityThreshold) ||
  (point.lowAvgPenalty === 0 && point.lowAvgThreshold !== DEFAULT_PARAMETERS.lowAvgThreshold);

let candidates: ScoringParameters[] | undefined;

/**
 * The points that a fit tries, nearest to the defaults first; index 0 is the defaults. They do not depend on the
 * sliders, which may already have been tuned on the cases that are held out.
 */
export function listFitCandidates(): ScoringParameters[] {
  return (candidates ??= listGridPoints(FIT_GRID)
    .filter((point) => !isRedundant(point))
    .map((point) => ({ point, distance: computeDistanceFromDefaults(point) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ point }) => point));
}
