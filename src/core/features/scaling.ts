import type { TextFeatures } from './features.ts';
import { NGRAM_BLOCKS, NGRAM_COLUMN_COUNT } from './ngrams.ts';
import { SURFACE_FEATURE_COUNT } from './surface-features.ts';

/** TF-IDF and standardization parameters for the ridge inputs. They are fitted separately on each training fold. */
export interface Scaling {
  /** Inverse document frequency (IDF) of each n-gram column, quantized in units of `IDF_STEP`. */
  rarity: Uint8Array;
  shapeMean: Float32Array;
  /** Inverse standard deviation of each surface feature; 0 for a constant feature. */
  shapeInverseSpread: Float32Array;
  /**
   * Multipliers of the embedding and of the standardized surface features; a smaller multiplier means stronger
   * regularization.
   */
  topicWeight: number;
  shapeWeight: number;
}

export const IDF_STEP = 1 / 16;

/** Sublinear term frequency, 1 + ln(count), indexed by count. */
export const SUBLINEAR_TF = Float32Array.from({ length: 256 }, (_, count) => count && 1 + Math.log(count));

const MAX_Z_SCORE = 4;

export function fitScaling({ start, columns, surface }: TextFeatures, rows: Int32Array): Scaling {
  const documentFrequency = new Int32Array(NGRAM_COLUMN_COUNT);
  const sums = new Float64Array(SURFACE_FEATURE_COUNT);
  const sumsOfSquares = new Float64Array(SURFACE_FEATURE_COUNT);
  for (const row of rows) {
    for (
      let index = start[row * NGRAM_BLOCKS.length];
      index < start[(row + 1) * NGRAM_BLOCKS.length];
      index++
    )
      documentFrequency[columns[index]]++;
    for (let index = 0; index < SURFACE_FEATURE_COUNT; index++) {
      sums[index] += surface[row * SURFACE_FEATURE_COUNT + index];
      sumsOfSquares[index] += surface[row * SURFACE_FEATURE_COUNT + index] ** 2;
    }
  }
  const rowCount = rows.length || 1;
  const idf = new Uint8Array(NGRAM_COLUMN_COUNT);
  for (let index = 0; index < NGRAM_COLUMN_COUNT; index++) {
    idf[index] = Math.min(
      255,
      Math.round((1 + Math.log((1 + rowCount) / (1 + documentFrequency[index]))) / IDF_STEP),
    );
  }
  return {
    rarity: idf,
    shapeMean: Float32Array.from(sums, (sum) => sum / rowCount),
    shapeInverseSpread: Float32Array.from(sumsOfSquares, (sum, index) => {
      const variance = sum / rowCount - (sums[index] / rowCount) ** 2;
      return variance > 1e-9 ? 1 / Math.sqrt(variance) : 0;
    }),
    topicWeight: 0.7,
    shapeWeight: 0.1,
  };
}

/** The factor that scales the TF-IDF values of `block` in `row` to the block's L2 `norm`; 0 for an empty block. */
export function computeBlockScale(
  { rarity: idf }: Scaling,
  { start, columns, counts }: TextFeatures,
  row: number,
  block: number,
): number {
  const segment = row * NGRAM_BLOCKS.length + block;
  let squaredNorm = 0;
  for (let index = start[segment]; index < start[segment + 1]; index++) {
    const value = SUBLINEAR_TF[counts[index]] * idf[columns[index]];
    squaredNorm += value * value;
  }
  return squaredNorm > 0 ? NGRAM_BLOCKS[block].norm / Math.sqrt(squaredNorm) : 0;
}

export function standardizeSurfaceFeature(
  scaling: Scaling,
  { surface }: TextFeatures,
  row: number,
  featureIndex: number,
): number {
  const zScore =
    (surface[row * SURFACE_FEATURE_COUNT + featureIndex] - scaling.shapeMean[featureIndex]) *
    scaling.shapeInverseSpread[featureIndex];
  return scaling.shapeWeight * Math.max(-MAX_Z_SCORE, Math.min(MAX_Z_SCORE, zScore));
}

/** Mean IDF of the word unigrams and bigrams of `row`. */
export function computeMeanIdf(
  { rarity: idf }: Scaling,
  { start, columns }: TextFeatures,
  row: number,
): number {
  const [from, to] = [start[row * NGRAM_BLOCKS.length], start[row * NGRAM_BLOCKS.length + 1]];
  let sum = 0;
  for (let index = from; index < to; index++) sum += idf[columns[index]];
  return (sum * IDF_STEP) / (to - from || 1);
}
