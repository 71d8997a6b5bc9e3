// Computerized adaptive testing: maximum-information item selection with content balancing, and an expected a
// posteriori (EAP) estimate of ability on the bank's Rasch scale.
import {
  computeExpectedValue,
  computeFailureProbability,
  normalizeLogWeights,
  QUADRATURE_NODES,
} from '../irt/quadrature.ts';
import { groupBy } from '../math/records.ts';

export interface ItemParameters {
  /** Posterior mean of the latent difficulty, in logits. */
  difficulty: number;
  /** Below 1 by the uncertainty of `difficulty` (the probit approximation of the logistic-normal integral). */
  discrimination: number;
}

export interface PoolItem extends ItemParameters {
  domain: string;
}

export interface ScoredItem extends ItemParameters {
  /** From 0 (wrong) to 1 (right). */
  score: number;
}

export const ABILITY_GRID = Float64Array.from({ length: 401 }, (_, index) => -10 + 0.05 * index);
const ABILITY_PRIOR_SD = 2;

/** `posterior` is over `QUADRATURE_NODES`. */
export function computeItemParameters(posterior: ArrayLike<number>): ItemParameters {
  const difficulty = computeExpectedValue(posterior, QUADRATURE_NODES);
  const variance = computeExpectedValue(
    posterior,
    QUADRATURE_NODES.map((node) => (node - difficulty) ** 2),
  );
  return { difficulty, discrimination: 1 / Math.sqrt(1 + (Math.PI * variance) / 8) };
}

export const computePassProbability = (
  ability: number,
  { difficulty, discrimination }: ItemParameters,
): number => 1 - computeFailureProbability(discrimination * ability, discrimination * difficulty);

export interface AbilityEstimate {
  ability: number;
  /** The central credible interval. */
  low: number;
  high: number;
}

export function estimateAbility(items: readonly ScoredItem[], coverage: number): AbilityEstimate {
  const posterior = normalizeLogWeights(
    ABILITY_GRID.map((ability) =>
      items.reduce(
        (sum, item) => {
          const probability = computePassProbability(ability, item);
          return sum + item.score * Math.log(probability) + (1 - item.score) * Math.log(1 - probability);
        },
        -0.5 * (ability / ABILITY_PRIOR_SD) ** 2,
      ),
    ),
  );
  const findQuantile = (fraction: number) => {
    let cumulative = 0;
    return ABILITY_GRID[posterior.findIndex((weight) => (cumulative += weight) >= fraction)];
  };
  return {
    ability: posterior.reduce((sum, weight, index) => sum + weight * ABILITY_GRID[index], 0),
    low: findQuantile((1 - coverage) / 2),
    high: findQuantile((1 + coverage) / 2),
  };
}

/**
 * Real models do not follow the Rasch model exactly, so the posterior's interval is too narrow by this factor.
 * `npm run replay -- placement` estimates it as `intervalInflation`.
 */
const INTERVAL_INFLATION = 1.4;

export const widenInterval = (
  { ability, low, high }: AbilityEstimate,
  factor = INTERVAL_INFLATION,
): AbilityEstimate => ({
  ability,
  low: ability + factor * (low - ability),
  high: ability + factor * (high - ability),
});

/**
 * Returns a function that selects the next item: the one with the most Fisher information at `ability`, in the
 * domain that is furthest below its fraction of `pool`. Ties go to the earlier item, so shuffle `pool` first.
 */
export function createItemSelector<Item extends PoolItem>(pool: readonly Item[]) {
  const domains = [...groupBy(pool, ({ domain }) => domain).values()];
  return (ability: number, asked: ReadonlySet<Item>): Item | undefined => {
    const askedByDomain = groupBy(asked, ({ domain }) => domain);
    const countAsked = (items: Item[]) => askedByDomain.get(items[0].domain)?.length ?? 0;
    const computeDeficit = (items: Item[]) =>
      ((asked.size + 1) * items.length) / pool.length - countAsked(items);
    const [candidates = []] = domains
      .filter((items) => countAsked(items) < items.length)
      .sort((a, b) => computeDeficit(b) - computeDeficit(a));
    let best: { item?: Item; information: number } = { information: -1 };
    for (const item of candidates) {
      const probability = computePassProbability(ability, item);
      const information = item.discrimination ** 2 * probability * (1 - probability);
      if (information > best.information && !asked.has(item)) best = { item, information };
    }
    return best.item;
  };
}
