import { DIMENSIONS } from '../datasets/corpus.ts';
import { fitRidge, computeRidgeContributions, type RidgeWeights } from '../estimators/ridge.ts';
import type { Features } from '../features/features.ts';
import type { Scaling } from '../features/scaling.ts';
import { clip01 } from '../math/clip.ts';
import { computeDotProduct } from '../math/dot.ts';
import { computeQuantile } from '../math/quantile.ts';

/** A second ridge regression, fitted to the public predictor's residuals on the user's rows. */
export interface Correction {
  scaling: Scaling;
  weights: RidgeWeights;
  /**
   * The correction's weight rises linearly from 0 to 1 as the similarity to the nearest user row goes from
   * `from` to `to`.
   */
  reach: { from: number; to: number };
}

export const RIDGE_PENALTY = 4;

const DENSITY_SAMPLING = { rank: 5, queryCount: 64, candidateCount: 4000 };

/** `residuals` holds difficulty minus the public estimate, for every row of `features`. */
export function fitCorrection(
  publicScaling: Scaling,
  features: Features,
  rows: Int32Array,
  residuals: Float32Array,
): Correction {
  // Surface features are dense, so their weights would act as an intercept and shift unrelated prompts.
  const scaling = { ...publicScaling, shapeWeight: 0 };
  const targets = Float32Array.from(rows, (row) => residuals[row]);
  // Rows generated from one template are highly similar, and do not generalize to prompts that are only weakly
  // similar to them.
  const localSimilarity = estimateLocalSimilarity(features, rows);
  const similarityRamp = {
    from: Math.max(0.2, 0.5 * localSimilarity),
    to: Math.max(0.4, 0.75 * localSimilarity),
  };
  return {
    scaling,
    weights: fitRidge(features, scaling, rows, targets, RIDGE_PENALTY),
    reach: similarityRamp,
  };
}

/** First quartile, over a sample of `rows`, of the similarity to the fifth nearest neighbor. */
function estimateLocalSimilarity({ vectors, vectorRow }: Features, rows: Int32Array): number {
  const sampleEvenly = (count: number) =>
    rows.filter((_, index) => index % Math.ceil(rows.length / count) === 0);
  const candidates = sampleEvenly(DENSITY_SAMPLING.candidateCount);
  const kthSimilarities = Float32Array.from(sampleEvenly(DENSITY_SAMPLING.queryCount), (row) => {
    const computeSimilarity = (other: number) =>
      computeDotProduct(
        vectors,
        vectorRow[row] * DIMENSIONS,
        vectors,
        vectorRow[other] * DIMENSIONS,
        DIMENSIONS,
      );
    const similarities = Float32Array.from(
      candidates.filter((other) => other !== row),
      computeSimilarity,
    ).sort();
    return similarities.at(-DENSITY_SAMPLING.rank) ?? 0;
  });
  return computeQuantile(kthSimilarities.sort(), 0.25);
}

/** The correction's weight, in [0, 1], for a prompt whose similarity to the nearest user row is `userSimilarity`. */
export const computeReachWeight = ({ reach }: Correction, userSimilarity: number): number =>
  clip01((userSimilarity - reach.from) / (reach.to - reach.from));

/** The term to add to the public estimate of `row`, whose similarity to the nearest user row is `userSimilarity`. */
export function predictCorrection(
  correction: Correction,
  features: Features,
  row: number,
  userSimilarity: number,
): number {
  const { embedding, ngram } = computeRidgeContributions(
    correction.weights,
    correction.scaling,
    features,
    row,
  );
  return (embedding + ngram) * computeReachWeight(correction, userSimilarity);
}
