/** Linearly interpolated quantile of `sorted` (ascending, non-empty) at `fraction` in [0, 1]. */
export function computeQuantile(sorted: ArrayLike<number>, fraction: number): number {
  const position = fraction * (sorted.length - 1);
  const lowerIndex = Math.floor(position);
  return sorted[lowerIndex] + (position - lowerIndex) * (sorted[Math.ceil(position)] - sorted[lowerIndex]);
}

/** Number of elements of `sorted` (ascending) that are less than `value`, by binary search (lower bound). */
export function countBelow(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Inverse of `computeQuantile`: 0 at or below the minimum of `sorted`, and 1 above its maximum. */
export function computePercentileRank(sorted: ArrayLike<number>, value: number): number {
  const upperIndex = countBelow(sorted, value);
  if (upperIndex === 0) return 0;
  if (upperIndex === sorted.length) return 1;
  return (
    (upperIndex - (sorted[upperIndex] - value) / (sorted[upperIndex] - sorted[upperIndex - 1])) /
    (sorted.length - 1)
  );
}

/** `count` evenly spaced quantiles of `values`, from the minimum to the maximum. */
export function computeQuantiles(values: ArrayLike<number>, count: number): Float32Array {
  const sorted = Float32Array.from(values).sort();
  return Float32Array.from({ length: count }, (_, index) => computeQuantile(sorted, index / (count - 1)));
}
