import type { OutcomeTable } from '../datasets/corpus.ts';
import type { ResidualBins } from './residual-bins.ts';
import {
  computeMarginalFailureProbability,
  computeDifficultyPrior,
  type ModelPanel,
  type RatedModel,
} from './prediction-interval.ts';

const SCORE_STEPS = 100;
/** Prior standard deviation of a model's ability across domains. */
const PRIOR_STD_DEV = 0.3;
const FINITE_DIFFERENCE_STEP = 0.01;

/**
 * Returns the models with regularized per-domain ability offsets: one Fisher scoring step from 0, on the
 * residuals between observed outcomes and the probabilities predicted from `heldOut` scores. `panel.models` must
 * be in the order of `outcomes.models`.
 */
export function fitDomainOffsets(
  panel: ModelPanel & { bands: ResidualBins },
  { start, model, score }: OutcomeTable,
  heldOut: { row: number; score: number; domain: string }[],
): RatedModel[] {
  const priors = Array.from({ length: SCORE_STEPS + 1 }, (_, step) =>
    computeDifficultyPrior(panel, step / SCORE_STEPS),
  );
  const records = panel.models.map(({ ability }) => ({
    probabilities: priors.map((prior) => computeMarginalFailureProbability(prior, ability)),
    slopes: priors.map(
      (prior) =>
        (computeMarginalFailureProbability(prior, ability + FINITE_DIFFERENCE_STEP) -
          computeMarginalFailureProbability(prior, ability)) /
        FINITE_DIFFERENCE_STEP,
    ),
    domains: new Map<string, { gradient: number; information: number }>(),
  }));
  for (const { row, score: estimate, domain } of heldOut) {
    const step = Math.round(estimate * SCORE_STEPS);
    for (let index = start[row]; index < start[row + 1]; index++) {
      const { probabilities, slopes, domains } = records[model[index]];
      let record = domains.get(domain);
      if (!record) domains.set(domain, (record = { gradient: 0, information: PRIOR_STD_DEV ** -2 }));
      const weight = slopes[step] / (probabilities[step] * (1 - probabilities[step]) + 1e-6);
      record.gradient += weight * (1 - score[index] - probabilities[step]);
      record.information += weight * slopes[step];
    }
  }
  return panel.models.map(({ name, ability }, index) => ({
    name,
    ability,
    strengths: Array.from(records[index].domains, ([domain, { gradient, information }]) => ({
      domain,
      offset: gradient / information,
    })),
  }));
}
