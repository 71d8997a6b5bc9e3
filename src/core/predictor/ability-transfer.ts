// Empirical Bayes estimate of a model's ability in a domain in which it has no outcomes.
import { computeMeanBy } from '../math/records.ts';
import { getDomainAbility, type RatedModel } from './prediction-interval.ts';

export interface AbilityPopulation {
  mean: number;
  /** Variance of ability between models. */
  variance: number;
}

/** The Fisher information of one Rasch outcome is at most 1/4. */
const MIN_VARIANCE_PER_OUTCOME = 4;

/** Variance of one model's ability between sources: the pooled value over the 71 public models in several. */
const SOURCE_VARIANCE = 0.9;

const populationCache = new WeakMap<readonly RatedModel[], AbilityPopulation>();

export function getAbilityPopulation(models: readonly RatedModel[]): AbilityPopulation {
  const population = populationCache.get(models) ?? fitAbilityPopulation(models);
  populationCache.set(models, population);
  return population;
}

function fitAbilityPopulation(models: readonly RatedModel[]): AbilityPopulation {
  const mean = computeMeanBy(models, ({ ability }) => ability);

  return {
    mean,
    variance: computeMeanBy(models, ({ ability }) => (ability - mean) ** 2),
  };
}

/**
 * The model's ability in `domain`, and the standard deviation of that estimate. Outside the domains that it was seen
 * in, the ability is shrunk toward the population's mean; inside them the standard deviation is taken as 0.
 */
export function estimateDomainAbility(model: RatedModel, domain: string, population: AbilityPopulation) {
  const { evidence } = model;
  const ability = getDomainAbility(model, domain);
  if (!evidence || evidence.domains.includes(domain)) return { ability, stdDev: 0, isOutsideDomains: false };
  const { mean, variance } = population;
  const errorVariance =
    SOURCE_VARIANCE / Math.max(1, evidence.sources.length) +
    MIN_VARIANCE_PER_OUTCOME / Math.max(1, evidence.outcomes);
  const reliability = variance / (variance + errorVariance);
  return {
    ability: mean + reliability * (ability - mean),
    stdDev: Math.sqrt(reliability * errorVariance + SOURCE_VARIANCE),
    isOutsideDomains: true,
  };
}
