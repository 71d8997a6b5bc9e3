const DIGIT_BITS = 11;
const RADIX = 1 << DIGIT_BITS;

/** Row indices in descending score order. */
export interface Ranking {
  rows: Uint32Array;
  /** Sort keys, parallel to `rows`; adjacent keys are equal exactly when their scores tie. */
  keys: Uint32Array;
}

/** Ranks `scores` as float32 with a stable LSD radix sort, which is many times faster than a comparison sort. */
export function rankScores(scores: ArrayLike<number>): Ranking {
  const size = scores.length;
  let keys = new Uint32Array(new Float32Array(scores).buffer);
  let rows = new Uint32Array(size);
  let nextKeys = new Uint32Array(size);
  let nextRows = new Uint32Array(size);
  const bucketOffsets = new Uint32Array(3 * RADIX);
  for (let row = 0; row < size; row++) {
    // Negative floats already descend as their bit patterns ascend; non-negative ones are inverted. −0 ties with
    // 0.
    const bits = keys[row] | 0;
    const key = bits < 0 && bits !== -0x80000000 ? bits : ~bits & 0x7fffffff;
    keys[row] = key;
    rows[row] = row;
    bucketOffsets[key & (RADIX - 1)]++;
    bucketOffsets[RADIX + ((key >>> DIGIT_BITS) & (RADIX - 1))]++;
    bucketOffsets[2 * RADIX + (key >>> (2 * DIGIT_BITS))]++;
  }
  for (let pass = 0; pass < 3; pass++) {
    const firstBucket = pass * RADIX;
    const shift = pass * DIGIT_BITS;
    for (let digit = firstBucket, sum = 0; digit < firstBucket + RADIX; digit++) {
      const count = bucketOffsets[digit];
      bucketOffsets[digit] = sum;
      sum += count;
    }
    for (let index = 0; index < size; index++) {
      const key = keys[index];
      const destination = bucketOffsets[firstBucket + ((key >>> shift) & (RADIX - 1))]++;
      nextKeys[destination] = key;
      nextRows[destination] = rows[index];
    }
    [keys, nextKeys, rows, nextRows] = [nextKeys, keys, nextRows, rows];
  }
  return { rows, keys };
}
