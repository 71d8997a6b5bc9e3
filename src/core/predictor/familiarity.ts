import { computePercentileRank, computeQuantiles } from '../math/quantile.ts';
import { OPTION_COUNT_INDEX } from '../features/surface-features.ts';
import { META_FEATURE } from './meta-features.ts';

export interface FamiliarityScale {
  /** Quantiles of the in-distribution score over held-out questions. */
  quantiles: Float32Array;
}

const IDF_WEIGHT = 0.05;
/** Answer options raise a bank question's mean IDF by about this much without making it less in-distribution. */
const OPTIONS_IDF_OFFSET = 0.4;

function computeInDistributionScore(metaFeatures: Float32Array): number {
  const hasOptions = metaFeatures[META_FEATURE.surfaceOffset + OPTION_COUNT_INDEX] > 0;
  const meanIdf = metaFeatures[META_FEATURE.meanIdf] - (hasOptions ? OPTIONS_IDF_OFFSET : 0);
  return (
    metaFeatures[META_FEATURE.maxSimilarity] +
    metaFeatures[META_FEATURE.top10Similarity] -
    IDF_WEIGHT * meanIdf
  );
}

export function fitFamiliarity(heldOut: Float32Array[]): FamiliarityScale {
  return { quantiles: computeQuantiles(heldOut.map(computeInDistributionScore), 1001) };
}

/** Percentile, in [0, 1], of the prompt's in-distribution score among held-out bank questions. */
export function computeFamiliarity(
  { quantiles }: FamiliarityScale,
  { signals: metaFeatures }: { signals: Float32Array },
): number {
  return computePercentileRank(quantiles, computeInDistributionScore(metaFeatures));
}
