import type { NearestNeighbors } from '../datasets/corpus.ts';
import { clip01 } from '../math/clip.ts';
import type { ScoringParameters } from './parameters.ts';

/**
 * Sufficient statistics of the `k` nearest neighbors for the adaptive score. They depend on no parameter except
 * `k`.
 */
export interface Neighborhood {
  baseline: number;
  max: number;
  mean: number;
  /** The population variance of the similarities. */
  variance: number;
}

export interface Penalties {
  lowSimilarity: number;
  variance: number;
  lowAverage: number;
}

/** Summarizes the first `k` neighbors, or all if there are fewer. Requires at least one neighbor. */
export function summarizeNeighborhood({ similarity, difficulty }: NearestNeighbors, k: number): Neighborhood {
  const count = Math.min(k, similarity.length);
  let max = 0;
  let sum = 0;
  let sumOfSquares = 0;
  let weightedDifficultySum = 0;
  let difficultySum = 0;
  for (let index = 0; index < count; index++) {
    const weight = clip01(similarity[index]);
    max = Math.max(max, weight);
    sum += weight;
    sumOfSquares += weight * weight;
    weightedDifficultySum += weight * difficulty[index];
    difficultySum += difficulty[index];
  }
  const mean = sum / count;
  return {
    baseline: sum > 0 ? weightedDifficultySum / sum : difficultySum / count,
    max,
    mean,
    variance: Math.max(0, sumOfSquares / count - mean * mean),
  };
}

export function computePenalties(
  { max, mean, variance }: Neighborhood,
  parameters: ScoringParameters,
): Penalties {
  if (!parameters.adaptive) return { lowSimilarity: 0, variance: 0, lowAverage: 0 };
  return {
    lowSimilarity: Math.max(0, parameters.similarityThreshold - max) * parameters.lowSimPenalty,
    variance:
      variance > parameters.varianceThreshold
        ? Math.min(variance * parameters.variancePenalty, parameters.varianceCap)
        : 0,
    lowAverage: Math.max(0, parameters.lowAvgThreshold - mean) * parameters.lowAvgPenalty,
  };
}

export function sumPenalties({ lowSimilarity, variance, lowAverage }: Penalties): number {
  return lowSimilarity + variance + lowAverage;
}

export function computeAdaptiveScore(neighborhood: Neighborhood, parameters: ScoringParameters): number {
  return clip01(neighborhood.baseline + sumPenalties(computePenalties(neighborhood, parameters)));
}

/** ToGMAL's log line, or null for a query with no penalty. */
export function formatDiagnostics(neighborhood: Neighborhood, parameters: ScoringParameters): string | null {
  const penalty = sumPenalties(computePenalties(neighborhood, parameters));
  if (penalty === 0) return null;
  const [base, added, adjusted, max, mean, variance] = [
    neighborhood.baseline,
    penalty,
    computeAdaptiveScore(neighborhood, parameters),
    neighborhood.max,
    neighborhood.mean,
    neighborhood.variance,
  ].map((value) => value.toFixed(3));
  return `Adaptive scoring: base=${base}, uncertainty_penalty=${added}, adjusted=${adjusted} (max_sim=${max}, avg_sim=${mean}, var=${variance})`;
}
