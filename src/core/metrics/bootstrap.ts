import { computeQuantile } from '../math/quantile.ts';
import { createSeededRandom } from '../math/random.ts';

/** A 95% confidence interval. */
export type Interval = [low: number, high: number];

/**
 * Calls `computeStatistic` on each resample, passed as per-row frequency weights. Whole groups are sampled with
 * replacement, because rows that share a stem are not independent. The `weights` buffer is reused between calls.
 */
export function runClusterBootstrap<Result>(
  group: ArrayLike<number>,
  { resamples: resampleCount, seed }: { resamples: number; seed: number },
  computeStatistic: (weights: Float32Array) => Result,
): Result[] {
  const indexByGroup = new Map<number, number>();
  const groupIndices = Int32Array.from(
    group,
    (groupId) => indexByGroup.get(groupId) ?? indexByGroup.set(groupId, indexByGroup.size).size - 1,
  );
  const random = createSeededRandom(seed);
  const drawCounts = new Float32Array(indexByGroup.size);
  const weights = new Float32Array(groupIndices.length);
  return Array.from({ length: resampleCount }, () => {
    drawCounts.fill(0);
    for (let draw = 0; draw < drawCounts.length; draw++)
      drawCounts[Math.floor(random() * drawCounts.length)]++;
    for (let row = 0; row < groupIndices.length; row++) weights[row] = drawCounts[groupIndices[row]];
    return computeStatistic(weights);
  });
}

/** The 2.5th and 97.5th percentiles of the non-null `values`; null if there are none. */
export function computePercentileInterval(values: (number | null)[]): Interval | null {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  return sorted.length === 0 ? null : [computeQuantile(sorted, 0.025), computeQuantile(sorted, 0.975)];
}
