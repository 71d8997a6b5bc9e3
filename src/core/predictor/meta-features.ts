import type { NearestNeighbors } from '../datasets/corpus.ts';
import { computeRidgeContributions, type RidgeWeights } from '../estimators/ridge.ts';
import type { Features } from '../features/features.ts';
import { computeMeanIdf, type Scaling } from '../features/scaling.ts';
import { SURFACE_FEATURE_COUNT } from '../features/surface-features.ts';
import { clip01 } from '../math/clip.ts';

/** Number of nearest neighbors that the predictor uses. */
export const PREDICTOR_NEIGHBOR_COUNT = 100;

/**
 * Indices of the stacking meta-features: the first-stage outputs that are the trees' inputs. The surface
 * features start at `surfaceOffset`.
 */
export const META_FEATURE = {
  blend: 0,
  embedding: 1,
  ngram: 2,
  surface: 3,
  meanIdf: 4,
  weightedMean: 5,
  sharpWeightedMean: 6,
  unweightedMean: 7,
  weightedStdDev: 8,
  maxSimilarity: 9,
  top10Similarity: 10,
  surfaceOffset: 11,
  sourceMean: 11 + SURFACE_FEATURE_COUNT,
  withinSource: 12 + SURFACE_FEATURE_COUNT,
} as const;

export const META_FEATURE_COUNT = META_FEATURE.withinSource + 1;

export const RIDGE_BLEND_WEIGHT = 0.75;

export interface TextModel {
  /** Mean difficulty of the training rows; the ridge is fitted to targets centered on it. */
  intercept: number;
  scaling: Scaling;
  weights: RidgeWeights;
  /** The part of `weights` that predicts the mean difficulty of the prompt's source. Absent from a fit of version 1. */
  sourceWeights?: RidgeWeights;
}

/** Writes the nearest-neighbor meta-features. With no neighbors, the three mean difficulties are set to `fallback`. */
export function writeNeighborMetaFeatures(
  metaFeatures: Float32Array,
  { similarity, difficulty }: NearestNeighbors,
  fallback: number,
): void {
  const count = Math.min(PREDICTOR_NEIGHBOR_COUNT, similarity.length);
  if (count === 0) {
    metaFeatures.fill(fallback, META_FEATURE.weightedMean, META_FEATURE.weightedStdDev);
    return;
  }
  const maxSimilarity = clip01(similarity[0]);
  let weightSum = 0,
    weightedSum = 0,
    weightedSumOfSquares = 0,
    sharpWeightSum = 0,
    sharpWeightedSum = 0,
    unweightedSum = 0,
    top10SimilaritySum = 0;
  for (let index = 0; index < count; index++) {
    const weight = Math.exp((clip01(similarity[index]) - maxSimilarity) / 0.1);
    const sharpWeight = weight * weight * weight;
    weightSum += weight;
    weightedSum += weight * difficulty[index];
    weightedSumOfSquares += weight * difficulty[index] * difficulty[index];
    sharpWeightSum += sharpWeight;
    sharpWeightedSum += sharpWeight * difficulty[index];
    unweightedSum += difficulty[index];
    if (index < 10) top10SimilaritySum += clip01(similarity[index]);
  }
  metaFeatures[META_FEATURE.weightedMean] = weightedSum / weightSum;
  metaFeatures[META_FEATURE.sharpWeightedMean] = sharpWeightedSum / sharpWeightSum;
  metaFeatures[META_FEATURE.unweightedMean] = unweightedSum / count;
  metaFeatures[META_FEATURE.weightedStdDev] = Math.sqrt(
    Math.max(0, weightedSumOfSquares / weightSum - (weightedSum / weightSum) ** 2),
  );
  metaFeatures[META_FEATURE.maxSimilarity] = maxSimilarity;
  metaFeatures[META_FEATURE.top10Similarity] = top10SimilaritySum / Math.min(10, count);
}

/** Writes the remaining meta-features. Call it after `writeNeighborMetaFeatures`, whose output the blend reads. */
export function writeTextMetaFeatures(
  metaFeatures: Float32Array,
  { intercept, scaling, weights, sourceWeights }: TextModel,
  features: Features,
  row: number,
): void {
  const { embedding, ngram, surface } = computeRidgeContributions(weights, scaling, features, row);
  metaFeatures[META_FEATURE.blend] =
    RIDGE_BLEND_WEIGHT * (intercept + embedding + ngram + surface) +
    (1 - RIDGE_BLEND_WEIGHT) * metaFeatures[META_FEATURE.weightedMean];
  metaFeatures[META_FEATURE.embedding] = embedding;
  metaFeatures[META_FEATURE.ngram] = ngram;
  metaFeatures[META_FEATURE.surface] = surface;
  metaFeatures[META_FEATURE.meanIdf] = computeMeanIdf(scaling, features, row);
  metaFeatures.set(
    features.surface.subarray(row * SURFACE_FEATURE_COUNT, (row + 1) * SURFACE_FEATURE_COUNT),
    META_FEATURE.surfaceOffset,
  );
  if (!sourceWeights) return;
  const source = computeRidgeContributions(sourceWeights, scaling, features, row);
  metaFeatures[META_FEATURE.sourceMean] = source.embedding + source.ngram + source.surface;
  metaFeatures[META_FEATURE.withinSource] =
    embedding + ngram + surface - metaFeatures[META_FEATURE.sourceMean];
}

export const getMetaFeatureRow = (metaFeatures: Float32Array, row: number): Float32Array =>
  metaFeatures.subarray(row * META_FEATURE_COUNT, (row + 1) * META_FEATURE_COUNT);
