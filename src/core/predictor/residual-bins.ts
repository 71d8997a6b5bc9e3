import { QUADRATURE_NODES } from '../irt/quadrature.ts';
import { clip01 } from '../math/clip.ts';
import { addScaled } from '../math/dot.ts';
import { countBelow, computePercentileRank, computeQuantile, computeQuantiles } from '../math/quantile.ts';
import { rankScores } from '../metrics/ranking.ts';

/**
 * Residual distributions of held-out questions, binned by score, for normalized (Mondrian) conformal prediction
 * intervals.
 */
export interface ResidualBins {
  /** Mean score of each bin, ascending. */
  centres: Float32Array;
  /** Per bin: quantiles of the absolute residual divided by the residual scale. */
  residuals: Float32Array[];
  /** Per bin: the mean posterior of latent difficulty. */
  posteriors: Float32Array[];
  /** Per domain: maps evenly spaced target coverages to the quantile level of `residuals` that achieves each. */
  domains: { name: string; levels: Float32Array }[];
}

export interface LabeledScore {
  score: number;
  difficulty: number;
}

export interface HeldOutScore extends LabeledScore {
  spread: number;
  /** The result of the neighbor vote, because a new prompt has no domain label. */
  domain: string;
  posterior: Float32Array;
}

export const DEFAULT_COVERAGE = 0.8;

const MAX_BIN_COUNT = 20;
export const MIN_BIN_SIZE = 100;
const QUANTILE_COUNT = 101;
/** Shrinkage strength: a domain with this many questions gets half of its empirical adjustment. */
const DOMAIN_PRIOR_COUNT = 100;

export const computeAbsoluteResidual = ({ score, difficulty }: LabeledScore): number =>
  Math.abs(score - difficulty);

/**
 * Splits `items` by ascending score into at most `MAX_BIN_COUNT` equal-frequency bins, of at least `minBinSize`
 * items where possible.
 */
export function splitEqualFrequencyBins<Item extends { score: number }>(
  items: Item[],
  minBinSize: number,
): Item[][] {
  const ascending = Array.from(rankScores(items.map(({ score }) => -score)).rows, (index) => items[index]);
  const binCount = Math.max(1, Math.min(MAX_BIN_COUNT, Math.floor(items.length / minBinSize)));
  return Array.from({ length: binCount }, (_, bin) =>
    ascending.slice((bin * items.length) / binCount, ((bin + 1) * items.length) / binCount),
  );
}

export const computeMeanScore = (bin: { score: number }[]): number =>
  bin.reduce((sum, { score }) => sum + score, 0) / bin.length;

/** `heldOut` must not be empty. */
export function fitResidualBins(heldOut: HeldOutScore[]): ResidualBins {
  const members = splitEqualFrequencyBins(heldOut, MIN_BIN_SIZE);
  const normalizeResidual = (sample: HeldOutScore) => computeAbsoluteResidual(sample) / sample.spread;
  const bins: ResidualBins = {
    centres: Float32Array.from(members, computeMeanScore),
    residuals: members.map((bin) => computeQuantiles(bin.map(normalizeResidual), QUANTILE_COUNT)),
    posteriors: members.map((bin) => {
      const mean = new Float32Array(QUADRATURE_NODES.length);
      for (const { posterior } of bin)
        addScaled(mean, 0, posterior, 0, QUADRATURE_NODES.length, 1 / bin.length);
      return mean;
    }),
    domains: [],
  };

  const levelsByDomain = new Map<string, number[]>();
  for (const sample of heldOut) {
    const levels = levelsByDomain.get(sample.domain) ?? [];
    levelsByDomain.set(sample.domain, levels);
    levels.push(
      computePercentileRank(interpolateBins(bins, bins.residuals, sample.score), normalizeResidual(sample)),
    );
  }
  bins.domains = Array.from(levelsByDomain, ([name, levels]) => {
    const domainWeight = levels.length / (levels.length + DOMAIN_PRIOR_COUNT);
    return {
      name,
      levels: computeQuantiles(levels, QUANTILE_COUNT).map(
        (level, index) => domainWeight * level + ((1 - domainWeight) * index) / (QUANTILE_COUNT - 1),
      ),
    };
  });
  return bins;
}

/**
 * Linearly interpolates `valuesByBin` between the two bins adjacent to `score`, so that the result is continuous
 * in `score`.
 */
export function interpolateBins(
  { centres: centers }: ResidualBins,
  valuesByBin: Float32Array[],
  score: number,
): Float32Array {
  const upperBin = countBelow(centers, score);
  if (upperBin === 0 || upperBin === centers.length) return valuesByBin[Math.max(0, upperBin - 1)];
  const fraction = (score - centers[upperBin - 1]) / (centers[upperBin] - centers[upperBin - 1]);
  const interpolated = valuesByBin[upperBin - 1].slice();
  for (let index = 0; index < interpolated.length; index++)
    interpolated[index] += fraction * (valuesByBin[upperBin][index] - interpolated[index]);
  return interpolated;
}

/** Half-width of the prediction interval around `score` for the target `coverage`, at a residual scale of 1. */
export function computeHalfWidth(
  bins: ResidualBins,
  score: number,
  domain: string,
  coverage: number,
): number {
  const levels = bins.domains.find(({ name }) => name === domain)?.levels;
  return computeQuantile(
    interpolateBins(bins, bins.residuals, score),
    levels ? clip01(computeQuantile(levels, coverage)) : coverage,
  );
}
