import { DIMENSIONS } from '../datasets/corpus.ts';
import type { Features } from '../features/features.ts';
import { NGRAM_BLOCKS, NGRAM_COLUMN_COUNT } from '../features/ngrams.ts';
import {
  computeBlockScale,
  SUBLINEAR_TF,
  standardizeSurfaceFeature,
  type Scaling,
} from '../features/scaling.ts';
import { SURFACE_FEATURE_COUNT } from '../features/surface-features.ts';
import { addScaled, computeDotProduct } from '../math/dot.ts';
import { createSeededRandom, shuffleInPlace } from '../math/random.ts';

/** Weights of the n-gram, embedding and surface features, in that order, premultiplied by IDF and `topicWeight`. */
export type RidgeWeights = Float32Array;

const EMBEDDING_OFFSET = NGRAM_COLUMN_COUNT;
const SURFACE_OFFSET = EMBEDDING_OFFSET + DIMENSIONS;

const MAX_EPOCHS = 30;
/**
 * Stop when an epoch's residual norm is below this fraction of the targets' norm; held-out accuracy is stable
 * from there.
 */
const TOLERANCE = 0.03;

/** The contribution of each feature group to a row's prediction. */
export interface RidgeContributions {
  embedding: number;
  ngram: number;
  surface: number;
}

export function computeRidgeContributions(
  weights: RidgeWeights,
  scaling: Scaling,
  features: Features,
  row: number,
): RidgeContributions {
  let ngram = 0;
  for (let block = 0; block < NGRAM_BLOCKS.length; block++) {
    ngram +=
      computeBlockScale(scaling, features, row, block) *
      computeBlockDotProduct(weights, features, row * NGRAM_BLOCKS.length + block);
  }
  let surface = 0;
  for (let index = 0; index < SURFACE_FEATURE_COUNT; index++)
    surface += weights[SURFACE_OFFSET + index] * standardizeSurfaceFeature(scaling, features, row, index);
  const embedding = computeDotProduct(
    weights,
    EMBEDDING_OFFSET,
    features.vectors,
    features.vectorRow[row] * DIMENSIONS,
    DIMENSIONS,
  );
  return { embedding, ngram, surface };
}

function computeBlockDotProduct(
  weights: RidgeWeights,
  { start, columns, counts }: Features,
  segment: number,
): number {
  let sum = 0;
  for (let index = start[segment], end = start[segment + 1]; index < end; index++)
    sum += SUBLINEAR_TF[counts[index]] * weights[columns[index]];
  return sum;
}

/** `idf` is squared: one factor belongs to the TF-IDF feature, and the other is premultiplied into `weights`. */
function addScaledBlock(
  weights: RidgeWeights,
  idf: Uint8Array,
  { start, columns, counts }: Features,
  segment: number,
  factor: number,
): void {
  for (let index = start[segment], end = start[segment + 1]; index < end; index++) {
    const column = columns[index];
    weights[column] += factor * SUBLINEAR_TF[counts[index]] * idf[column] * idf[column];
  }
}

/**
 * Ridge regression without intercept: minimizes squared error + `penalty` × squared weight norm over `rows`.
 * `targets` and `rowWeights` are parallel to `rows`. Uses randomized dual coordinate descent: squared row norms are small relative
 * to `penalty`, so it converges in about 5 epochs, against 40 for conjugate gradients.
 */
export function fitRidge(
  features: Features,
  scaling: Scaling,
  rows: Int32Array,
  targets: ArrayLike<number>,
  penalty: number,
  rowWeights?: ArrayLike<number>,
): RidgeWeights {
  const { vectors, vectorRow } = features;
  const blockCount = NGRAM_BLOCKS.length;
  const embeddingSquaredNorm = scaling.topicWeight ** 2;
  const { scales, surfaces, squaredNorms } = computeScaledRows(features, scaling, rows);
  const weights = new Float32Array(SURFACE_OFFSET + SURFACE_FEATURE_COUNT);
  const duals = new Float32Array(rows.length);

  /**
   * Runs a coordinate update for each row that shares the vector of `rows[groupStart]`, and returns the sum of
   * their squared errors.
   */
  function updateDuals(groupStart: number): number {
    const vector = vectorRow[rows[groupStart]];
    const embedding = computeDotProduct(weights, EMBEDDING_OFFSET, vectors, vector * DIMENSIONS, DIMENSIONS);
    let embeddingDelta = 0;
    let squaredErrorSum = 0;
    for (
      let sampleIndex = groupStart;
      sampleIndex < rows.length && vectorRow[rows[sampleIndex]] === vector;
      sampleIndex++
    ) {
      const segment = rows[sampleIndex] * blockCount;
      let value =
        embedding +
        embeddingDelta +
        computeDotProduct(
          weights,
          SURFACE_OFFSET,
          surfaces,
          sampleIndex * SURFACE_FEATURE_COUNT,
          SURFACE_FEATURE_COUNT,
        );
      for (let block = 0; block < blockCount; block++)
        value +=
          scales[sampleIndex * blockCount + block] *
          computeBlockDotProduct(weights, features, segment + block);
      const rowPenalty = penalty / (rowWeights?.[sampleIndex] ?? 1);
      const error = targets[sampleIndex] - value - rowPenalty * duals[sampleIndex];
      const step = error / (rowPenalty + squaredNorms[sampleIndex]);
      duals[sampleIndex] += step;
      for (let block = 0; block < blockCount; block++)
        addScaledBlock(
          weights,
          scaling.rarity,
          features,
          segment + block,
          step * scales[sampleIndex * blockCount + block],
        );
      addScaled(
        weights,
        SURFACE_OFFSET,
        surfaces,
        sampleIndex * SURFACE_FEATURE_COUNT,
        SURFACE_FEATURE_COUNT,
        step,
      );
      embeddingDelta += step * embeddingSquaredNorm;
      squaredErrorSum += error * error;
    }
    addScaled(weights, EMBEDDING_OFFSET, vectors, vector * DIMENSIONS, DIMENSIONS, embeddingDelta);
    return squaredErrorSum;
  }

  const groupStarts = rows
    .map((_, sampleIndex) => sampleIndex)
    .filter(
      (sampleIndex) => sampleIndex === 0 || vectorRow[rows[sampleIndex]] !== vectorRow[rows[sampleIndex - 1]],
    );
  const random = createSeededRandom(1);
  const stoppingThreshold =
    TOLERANCE ** 2 * rows.reduce((sum, _, sampleIndex) => sum + targets[sampleIndex] ** 2, 0);
  for (let epoch = 0; epoch < MAX_EPOCHS; epoch++) {
    if (
      shuffleInPlace(groupStarts, random).reduce((sum, groupStart) => sum + updateDuals(groupStart), 0) <=
      stoppingThreshold
    )
      break;
  }
  return weights;
}

function computeScaledRows(features: Features, scaling: Scaling, rows: Int32Array) {
  const scales = new Float32Array(rows.length * NGRAM_BLOCKS.length);
  const surfaces = new Float32Array(rows.length * SURFACE_FEATURE_COUNT);
  const squaredNorms = new Float32Array(rows.length);
  rows.forEach((row, sampleIndex) => {
    for (let index = 0; index < SURFACE_FEATURE_COUNT; index++)
      surfaces[sampleIndex * SURFACE_FEATURE_COUNT + index] = standardizeSurfaceFeature(
        scaling,
        features,
        row,
        index,
      );
    squaredNorms[sampleIndex] =
      scaling.topicWeight ** 2 +
      computeDotProduct(
        surfaces,
        sampleIndex * SURFACE_FEATURE_COUNT,
        surfaces,
        sampleIndex * SURFACE_FEATURE_COUNT,
        SURFACE_FEATURE_COUNT,
      );
    NGRAM_BLOCKS.forEach(({ norm }, block) => {
      const scale = computeBlockScale(scaling, features, row, block);
      scales[sampleIndex * NGRAM_BLOCKS.length + block] = scale;
      if (scale > 0) squaredNorms[sampleIndex] += norm * norm;
    });
  });
  return { scales, surfaces, squaredNorms };
}
