/**
 * Dot product of `length` elements of `a` and `b`. Four independent accumulators allow instruction-level
 * parallelism.
 */
export function computeDotProduct(
  a: Float32Array,
  aStart: number,
  b: Float32Array,
  bStart: number,
  length: number,
): number {
  let sum0 = 0;
  let sum1 = 0;
  let sum2 = 0;
  let sum3 = 0;
  let index = 0;
  for (; index + 3 < length; index += 4) {
    sum0 += a[aStart + index] * b[bStart + index];
    sum1 += a[aStart + index + 1] * b[bStart + index + 1];
    sum2 += a[aStart + index + 2] * b[bStart + index + 2];
    sum3 += a[aStart + index + 3] * b[bStart + index + 3];
  }
  for (; index < length; index++) sum0 += a[aStart + index] * b[bStart + index];
  return sum0 + sum1 + sum2 + sum3;
}

/** AXPY: adds `factor` × `values` to `sum` in place, over `length` elements from the given offsets. */
export function addScaled(
  sum: Float32Array,
  sumStart: number,
  values: Float32Array,
  valuesStart: number,
  length: number,
  factor: number,
): void {
  for (let index = 0; index < length; index++) sum[sumStart + index] += factor * values[valuesStart + index];
}
