import {
  computeExpectedValue,
  computeFailureProbability,
  QUADRATURE_NODES,
  normalizeLogWeights,
} from '../irt/quadrature.ts';
import { clip01 } from '../math/clip.ts';
import { interpolateBins, DEFAULT_COVERAGE, computeHalfWidth, type ResidualBins } from './residual-bins.ts';

export interface ModelFailureProbability {
  name: string;
  failChance: number;
}

/** A model's outcome on this prompt, as observed by the user. */
export interface ObservedOutcome {
  model: string;
  passed: boolean;
}

/** A model's mean score on this prompt, from 0 (wrong) to 1 (right). */
export interface KnownOutcome {
  model: string;
  score: number;
}

export interface RatedModel {
  name: string;
  ability: number;
  /** Per-domain offsets that are added to `ability`. */
  strengths?: { domain: string; offset: number }[];
  /** What `ability` rests on. Absent from a fit of version 1. */
  evidence?: { outcomes: number; sources: string[]; domains: string[] };
}

/** The models over which difficulty is averaged. */
export interface ModelPanel {
  models: RatedModel[];
  /** Their mean failure probability at each of `QUADRATURE_NODES`. */
  curve: Float64Array;
}

export interface IntervalRequest {
  /** The point estimate, including any user-data correction. */
  score: number;
  domain: string;
  /** Residual scale, which multiplies the interval's half-width; defaults to 1. */
  spread?: number;
  coverage?: number;
  /** Every known outcome, including any in `priorOutcomes`. */
  outcomes?: readonly KnownOutcome[];
  /** The outcomes that `score` already reflects, so that only their difference from `outcomes` updates it. */
  priorOutcomes?: readonly KnownOutcome[];
  /** The mean score of `count` unnamed models, each treated as a random member of the panel. */
  unnamedOutcomes?: { count: number; score: number };
  /** Models that are not in the panel, with abilities on the same scale. */
  extraModels?: readonly RatedModel[];
}

export type IntervalModel = ModelPanel & { bands: ResidualBins };

/** The score and its conformal prediction interval, updated for the outcomes in `request`. */
export function predictInterval(intervalModel: IntervalModel, request: IntervalRequest) {
  const { domain, spread: residualScale = 1, coverage = DEFAULT_COVERAGE } = request;
  let score = clip01(request.score);
  let halfWidth = residualScale * computeHalfWidth(intervalModel.bands, score, domain, coverage);
  if (hasOutcomes(request)) {
    const [textOnly, prior, posterior] = [
      computeDifficultyPrior(intervalModel, score),
      computeRequestPrior(intervalModel, request),
      computeDifficultyPosterior(intervalModel, request),
    ].map((distribution) => computeMoments(distribution, intervalModel.curve));
    score = clip01(score + (posterior.mean - prior.mean));
    halfWidth *= Math.sqrt(posterior.variance / textOnly.variance);
  }
  return { score, low: clip01(score - halfWidth), high: clip01(score + halfWidth), coverage };
}

const hasOutcomes = ({ outcomes = [], unnamedOutcomes }: IntervalRequest) =>
  outcomes.length > 0 || unnamedOutcomes !== undefined;

/** Each model's failure probability given the outcomes in `request`, in descending order of ability. */
export function predictFailureProbabilities(
  intervalModel: IntervalModel,
  request: IntervalRequest,
): ModelFailureProbability[] {
  const distribution = computeDifficultyPosterior(intervalModel, request);
  return listModels(intervalModel, request)
    .sort((a, b) => b.ability - a.ability)
    .map((model) => ({
      name: model.name,
      failChance: computeMarginalFailureProbability(distribution, getDomainAbility(model, request.domain)),
    }));
}

export const listModels = ({ models }: ModelPanel, { extraModels = [] }: IntervalRequest) => [
  ...models,
  ...extraModels,
];

export function getDomainAbility({ ability, strengths: domainOffsets }: RatedModel, domain: string): number {
  return ability + (domainOffsets?.find((entry) => entry.domain === domain)?.offset ?? 0);
}

const NODE_ODDS = QUADRATURE_NODES.map((latentDifficulty) => Math.exp(-latentDifficulty));

/**
 * `computeFailureProbability` averaged over a `distribution` of latent difficulty, with one `exp` call instead
 * of one per node.
 */
export function computeMarginalFailureProbability(distribution: Float64Array, ability: number): number {
  const odds = Math.exp(ability);
  let probability = 0;
  for (let index = 0; index < QUADRATURE_NODES.length; index++)
    probability += distribution[index] / (1 + odds * NODE_ODDS[index]);
  return clip01(probability);
}

function computeMoments(distribution: Float64Array, curve: Float64Array) {
  const mean = computeExpectedValue(distribution, curve);
  let variance = 1e-9;
  for (let index = 0; index < QUADRATURE_NODES.length; index++)
    variance += distribution[index] * (curve[index] - mean) ** 2;
  return { mean, variance };
}

/**
 * The interpolated bin distribution of latent difficulty, exponentially tilted until the panel's expected
 * failure rate equals `score`.
 */
export function computeDifficultyPrior({ bands: bins, curve }: IntervalModel, score: number): Float64Array {
  const distribution = new Float64Array(interpolateBins(bins, bins.posteriors, score));
  // Give every node nonzero mass, so that any observed outcome has nonzero likelihood.
  for (let index = 0; index < QUADRATURE_NODES.length; index++) distribution[index] += 1e-9;
  return tiltDistribution(distribution, curve, score);
}

/** Exponentially tilts `distribution`, in place, until the expected value of `curve` equals `score`. */
function tiltDistribution(distribution: Float64Array, curve: Float64Array, score: number): Float64Array {
  const target = Math.min(0.995, Math.max(0.005, score));
  for (let iteration = 0, tilt = 0; iteration < 50; iteration++) {
    let sum = 0;
    for (let index = 0; index < QUADRATURE_NODES.length; index++)
      sum += distribution[index] *= Math.exp(tilt * (curve[index] - target));
    for (let index = 0; index < QUADRATURE_NODES.length; index++) distribution[index] /= sum;
    const { mean, variance } = computeMoments(distribution, curve);
    if (Math.abs(target - mean) < 1e-4) break;
    tilt = Math.max(-4, Math.min(4, (target - mean) / variance));
  }
  return distribution;
}

/** The Rasch log-likelihood of `outcomes` at each quadrature node. A fractional score weights a pass and a fail. */
function computeLogLikelihood(
  intervalModel: IntervalModel,
  request: IntervalRequest,
  outcomes: readonly KnownOutcome[] = [],
): Float64Array {
  const logLikelihood = new Float64Array(QUADRATURE_NODES.length);
  if (outcomes.length === 0) return logLikelihood;
  const modelsByName = new Map(listModels(intervalModel, request).map((model) => [model.name, model]));
  for (const { model: name, score } of outcomes) {
    const model = modelsByName.get(name);
    // Another process may have imported a model since the abilities were loaded.
    if (!model) continue;
    const ability = getDomainAbility(model, request.domain);
    for (let index = 0; index < QUADRATURE_NODES.length; index++) {
      const node = QUADRATURE_NODES[index];
      logLikelihood[index] += Math.log(computeFailureProbability(ability, node)) + score * (ability - node);
    }
  }
  return logLikelihood;
}

/** The distribution of latent difficulty whose mean score is `request.score`, narrowed by `priorOutcomes`. */
function computeRequestPrior(intervalModel: IntervalModel, request: IntervalRequest): Float64Array {
  const prior = computeDifficultyPrior(intervalModel, request.score);
  if (!request.priorOutcomes?.length) return prior;
  const logLikelihood = computeLogLikelihood(intervalModel, request, request.priorOutcomes);
  const narrowed = normalizeLogWeights(prior.map((mass, index) => Math.log(mass) + logLikelihood[index]));
  return tiltDistribution(narrowed, intervalModel.curve, request.score);
}

/** Bayesian update of the latent difficulty with the outcomes that `request.score` does not reflect yet. */
export function computeDifficultyPosterior(
  intervalModel: IntervalModel,
  request: IntervalRequest,
): Float64Array {
  const prior = computeRequestPrior(intervalModel, request);
  if (!hasOutcomes(request)) return prior;
  const logLikelihood = computeLogLikelihood(intervalModel, request, request.outcomes);
  const priorLogLikelihood = computeLogLikelihood(intervalModel, request, request.priorOutcomes);
  const { count = 0, score = 0 } = request.unnamedOutcomes ?? {};
  return normalizeLogWeights(
    prior.map((mass, index) => {
      const failureRate = intervalModel.curve[index];
      const unnamed = count * (score * Math.log1p(-failureRate) + (1 - score) * Math.log(failureRate));
      return Math.log(mass) + (logLikelihood[index] - priorLogLikelihood[index]) + unnamed;
    }),
  );
}
