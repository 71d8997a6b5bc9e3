import { computeFailureProbability, QUADRATURE_NODES } from '../irt/quadrature.ts';
import { computeMeanBy } from '../math/records.ts';
import { getAbilityPopulation, estimateDomainAbility } from './ability-transfer.ts';
import {
  computeDifficultyPosterior,
  computeMarginalFailureProbability,
  type IntervalModel,
  type IntervalRequest,
  type ModelFailureProbability,
  type RatedModel,
} from './prediction-interval.ts';

export interface ModelChance extends ModelFailureProbability {
  low: number;
  high: number;
  /** True when the model was tested on the prompt: `failChance`, `low` and `high` are then its failure rate. */
  isMeasured: boolean;
  /** Set when the model has no outcome in the prompt's domain: its estimate is shrunk and its range widened. */
  isOutsideDomains?: true;
}

/** The latent difficulty at which the increasing `curve` equals `score`, by linear interpolation. */
function invertCurve(curve: Float64Array, score: number): number {
  const upper = curve.findIndex((value) => value >= score);
  if (upper <= 0) return QUADRATURE_NODES[upper === 0 ? 0 : curve.length - 1];
  const fraction = (score - curve[upper - 1]) / (curve[upper] - curve[upper - 1]);
  return QUADRATURE_NODES[upper - 1] + fraction * (QUADRATURE_NODES[upper] - QUADRATURE_NODES[upper - 1]);
}

/** The failure probability of each of `models`. `interval` is the panel's prediction interval for `request`. */
export function predictModelChances(
  intervalModel: IntervalModel,
  request: IntervalRequest,
  interval: { score: number; low: number; high: number; coverage: number },
  models: readonly RatedModel[],
): ModelChance[] {
  const distribution = computeDifficultyPosterior(intervalModel, request);
  const scoreByModel = new Map(request.outcomes?.map(({ model, score }) => [model, score]));
  const { curve } = intervalModel;
  let cumulativeMass = 0;
  const cdf = distribution.map((mass) => (cumulativeMass += mass));
  // The panel's interval is symmetric, so it cuts off the long tail that decides a strong or a weak model's mean.
  // The bounds also contain the posterior's equal-tailed interval.
  const tailMass = (1 - interval.coverage) / 2;
  const difficulty = invertCurve(curve, interval.score);
  const lowDifficulty = Math.min(invertCurve(curve, interval.low), invertCurve(cdf, tailMass));
  const highDifficulty = Math.max(invertCurve(curve, interval.high), invertCurve(cdf, 1 - tailMass));
  const population = getAbilityPopulation(intervalModel.models);
  // The normal quantile for a central interval of this coverage, by Tukey's lambda approximation.
  const zScore = 4.91 * ((1 - tailMass) ** 0.14 - tailMass ** 0.14);
  return models.map((model) => {
    const { name } = model;
    const score = scoreByModel.get(name);
    if (score !== undefined)
      return { name, failChance: 1 - score, low: 1 - score, high: 1 - score, isMeasured: true };
    const { ability, stdDev, isOutsideDomains } = estimateDomainAbility(model, request.domain, population);
    // The errors of the difficulty and of the ability are independent, so they add in quadrature.
    const computeDistance = (bound: number) => Math.hypot(bound - difficulty, zScore * stdDev);
    // The mean over the ability's uncertainty, by two-point Gauss-Hermite quadrature.
    const abilities = stdDev === 0 ? [ability] : [ability - stdDev, ability + stdDev];
    const failChance = computeMeanBy(abilities, (value) =>
      computeMarginalFailureProbability(distribution, value),
    );
    return {
      name,
      failChance,
      low: Math.min(
        failChance,
        computeFailureProbability(ability, difficulty - computeDistance(lowDifficulty)),
      ),
      high: Math.max(
        failChance,
        computeFailureProbability(ability, difficulty + computeDistance(highDifficulty)),
      ),
      isMeasured: false,
      ...(isOutsideDomains && { isOutsideDomains }),
    };
  });
}
