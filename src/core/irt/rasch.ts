import type { OutcomeTable } from '../datasets/corpus.ts';
import {
  computeExpectedValue,
  computeFailureProbability,
  computeFailureCurve,
  QUADRATURE_NODES,
  normalizeLogWeights,
} from './quadrature.ts';

/** Rasch (1PL IRT) model: P(correct) = sigmoid(ability − latent difficulty). */
export interface RaschFit {
  /** Indexed like `outcomes.models`. */
  abilities: Float64Array;
  /**
   * Per model: false when it is not connected to a model of fixed ability, so its component is centered on
   * ability 0.
   */
  isAnchored: boolean[];
  /** Per row: the expected fraction of the panel that fails it. */
  difficulty: Float32Array;
  /** Per row: its index in `posteriors`. Rows with the same source, models and total score have the same posterior. */
  pattern: Int32Array;
  /** Concatenated posteriors of latent difficulty over `QUADRATURE_NODES`. */
  posteriors: Float32Array;
}

/** An existing scale for fixed-parameter linking of new models and sources. */
export interface FixedScale {
  /** Indexed like `outcomes.models`; null for a model whose ability is to be estimated. */
  fixedAbilities: readonly (number | null)[];
  /** The abilities over which difficulty is averaged. */
  panel: ArrayLike<number>;
  /** Prior variance of the abilities of models that are not connected to a fixed one. */
  unanchoredPriorVariance?: number;
}

const ABILITY_PRIOR_VARIANCE = 3.2 ** 2;
/**
 * One model's outcomes do not identify a source's variance, so it is shrunk toward `variance` with the weight of
 * `questionCount` questions.
 */
const VARIANCE_PRIOR = { questionCount: 5, variance: 4 };
const MAX_ITERATIONS = 3000;
const TOLERANCE = 2e-5;
/** A node whose log posterior is this far below the maximum has a weight under 1e-10, and is skipped. */
const NEGLIGIBLE_LOG_RATIO = 23;

/** The rows of one source that the same set of models answered, grouped by total score. */
interface ResponseGroup {
  source: number;
  models: Int32Array;
  /** `modeNode` is the index of the last posterior's mode, where the next search starts. */
  patterns: Map<number, { id: number; total: number; rowCount: number; modeNode: number }>;
}

interface RaschParameters {
  abilities: Float64Array;
  means: Float64Array;
  variances: Float64Array;
}

/**
 * Fits abilities and each source's mean and variance of latent difficulty by marginal maximum likelihood (EM
 * with fixed quadrature).
 */
export function fitRaschModel(outcomes: OutcomeTable, source: Int32Array, fixed?: FixedScale): RaschFit {
  const { panels: responseGroups, pattern, patternCount } = groupResponsePatterns(outcomes, source);
  const sourceCount = source.reduce((count, sourceIndex) => Math.max(count, sourceIndex + 1), 0);
  const isFixed = outcomes.models.map((_, model) => (fixed?.fixedAbilities[model] ?? null) !== null);
  const parameters: RaschParameters = {
    abilities: Float64Array.from(outcomes.models, (_, model) => fixed?.fixedAbilities[model] ?? 0),
    means: new Float64Array(sourceCount),
    variances: new Float64Array(sourceCount).fill(VARIANCE_PRIOR.variance),
  };
  const correctCounts = new Float64Array(outcomes.models.length);
  outcomes.model.forEach((model, index) => (correctCounts[model] += outcomes.score[index]));
  const components = findConnectedComponents(responseGroups, outcomes.models.length, sourceCount);
  const unanchoredComponents = components.filter(({ models }) => !models.some((model) => isFixed[model]));
  const unanchoredModels = new Set(unanchoredComponents.flatMap(({ models }) => models));
  const getPriorVariance = (model: number) =>
    (unanchoredModels.has(model) ? fixed?.unanchoredPriorVariance : undefined) ?? ABILITY_PRIOR_VARIANCE;

  const posteriors = new Float32Array(patternCount * QUADRATURE_NODES.length);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const previous = [...parameters.abilities, ...parameters.means];
    const { byModel, bySource } = computeExpectedCounts(responseGroups, parameters, posteriors);
    const derivatives = byModel.map((counts, model) =>
      computeDerivatives(parameters.abilities[model], counts, correctCounts[model]),
    );
    derivatives.forEach(({ gradient, curvature }, model) => {
      if (isFixed[model]) return;
      const precision = 1 / getPriorVariance(model);
      parameters.abilities[model] += computeNewtonStep(
        gradient - parameters.abilities[model] * precision,
        curvature + precision,
      );
    });
    bySource.forEach((counts, sourceIndex) => updateSourceDistribution(parameters, sourceIndex, counts));
    for (const component of components) shiftComponent(parameters, component, isFixed, derivatives);
    if (
      [...parameters.abilities, ...parameters.means].every(
        (value, index) => Math.abs(value - previous[index]) < TOLERANCE,
      )
    )
      break;
  }

  const curve = computeFailureCurve(fixed?.panel ?? parameters.abilities);
  const difficultyByPattern = Array.from({ length: patternCount }, (_, id) =>
    computeExpectedValue(posteriors.subarray(id * QUADRATURE_NODES.length), curve),
  );
  return {
    abilities: parameters.abilities,
    isAnchored: isFixed.map((_, model) => !unanchoredModels.has(model)),
    difficulty: Float32Array.from(pattern, (id) => difficultyByPattern[id]),
    pattern,
    posteriors,
  };
}

export function getPosterior({ pattern, posteriors }: Pick<RaschFit, 'pattern' | 'posteriors'>, row: number) {
  return posteriors.subarray(
    pattern[row] * QUADRATURE_NODES.length,
    (pattern[row] + 1) * QUADRATURE_NODES.length,
  );
}

function groupResponsePatterns({ start, model, score }: OutcomeTable, source: Int32Array) {
  const responseGroups = new Map<string, ResponseGroup>();
  let patternCount = 0;
  const pattern = source.map((rowSource, row) => {
    const models = model.slice(start[row], start[row + 1]).sort();
    const key = `${rowSource}:${models.join()}`;
    const responseGroup: ResponseGroup = responseGroups.get(key) ?? {
      source: rowSource,
      models,
      patterns: new Map(),
    };
    responseGroups.set(key, responseGroup);
    // Rounding to two decimals limits the pattern count when scores are fractional.
    const total =
      Math.round(score.subarray(start[row], start[row + 1]).reduce((a, b) => a + b, 0) * 100) / 100;
    const entry = responseGroup.patterns.get(total) ?? {
      id: patternCount++,
      total,
      rowCount: 0,
      modeNode: QUADRATURE_NODES.length >> 1,
    };
    responseGroup.patterns.set(total, entry);
    entry.rowCount++;
    return entry.id;
  });
  return { panels: [...responseGroups.values()], pattern, patternCount };
}

/**
 * E-step: writes each pattern's posterior to `posteriors` and returns the expected question counts at each
 * quadrature node.
 */
function computeExpectedCounts(
  responseGroups: ResponseGroup[],
  { abilities, means, variances }: RaschParameters,
  posteriors: Float32Array,
) {
  const byModel = Array.from(abilities, () => new Float64Array(QUADRATURE_NODES.length));
  const bySource = Array.from(means, () => new Float64Array(QUADRATURE_NODES.length));
  const logFailureByNode = Array.from(QUADRATURE_NODES, (b) =>
    abilities.map((ability) => Math.log(computeFailureProbability(ability, b))),
  );
  const nodeCount = QUADRATURE_NODES.length;
  const [allFailedLogPosterior, weights, counts] = [0, 1, 2].map(() => new Float64Array(nodeCount));
  posteriors.fill(0);
  for (const { source, models, patterns } of responseGroups) {
    allFailedLogPosterior.fill(NaN);
    counts.fill(0);
    const computeLogPosterior = (node: number, total: number) => {
      if (Number.isNaN(allFailedLogPosterior[node])) {
        const logFailure = logFailureByNode[node];
        let sum = -((QUADRATURE_NODES[node] - means[source]) ** 2) / (2 * variances[source]);
        for (let index = 0; index < models.length; index++) sum += logFailure[models[index]];
        allFailedLogPosterior[node] = sum;
      }
      // Each correct answer multiplies the likelihood by exp(ability − b); only exp(−b) depends on the node b.
      return allFailedLogPosterior[node] - total * QUADRATURE_NODES[node];
    };
    let [groupStart, groupEnd] = [nodeCount, 0];
    for (const pattern of patterns.values()) {
      // The log posterior is concave, so its non-negligible nodes are one range. With many models it is narrow.
      let [start, end, maximum] = [pattern.modeNode, pattern.modeNode, -Infinity];
      const includeNode = (node: number) => {
        weights[node] = computeLogPosterior(node, pattern.total);
        if (weights[node] > maximum) [maximum, pattern.modeNode] = [weights[node], node];
        return weights[node] > maximum - NEGLIGIBLE_LOG_RATIO;
      };
      while (end < nodeCount && includeNode(end)) end++;
      while (start > 0 && includeNode(start - 1)) start--;
      const posterior = normalizeLogWeights(weights.subarray(start, end));
      posteriors.set(posterior, pattern.id * nodeCount + start);
      for (let node = start; node < end; node++) counts[node] += pattern.rowCount * weights[node];
      [groupStart, groupEnd] = [Math.min(groupStart, start), Math.max(groupEnd, end)];
    }
    addRangeInPlace(bySource[source], counts, groupStart, groupEnd);
    for (const model of models) addRangeInPlace(byModel[model], counts, groupStart, groupEnd);
  }
  return { byModel, bySource };
}

function addRangeInPlace(sum: Float64Array, values: Float64Array, start: number, end: number): void {
  for (let index = start; index < end; index++) sum[index] += values[index];
}

/** The first derivative and the negated second derivative of a log-likelihood. */
interface Derivatives {
  gradient: number;
  curvature: number;
}

/** Derivatives of a model's expected log-likelihood with respect to its `ability`. */
function computeDerivatives(ability: number, counts: Float64Array, correctCount: number): Derivatives {
  let [gradient, curvature] = [correctCount, 0];
  QUADRATURE_NODES.forEach((latentDifficulty, index) => {
    const failureProbability = computeFailureProbability(ability, latentDifficulty);
    gradient -= counts[index] * (1 - failureProbability);
    curvature += counts[index] * failureProbability * (1 - failureProbability);
  });
  return { gradient, curvature };
}

/** Newton-Raphson step, clamped to [-1, 1] because `curvature` approaches 0 far from the optimum. */
const computeNewtonStep = (gradient: number, curvature: number): number =>
  Math.max(-1, Math.min(1, gradient / curvature));

function updateSourceDistribution(
  { means, variances }: RaschParameters,
  source: number,
  counts: Float64Array,
): void {
  const questionCount = counts.reduce((a, b) => a + b, 0);
  if (questionCount === 0) return;
  const mean = computeExpectedValue(counts, QUADRATURE_NODES) / questionCount;
  const sumOfSquares = computeExpectedValue(
    counts,
    QUADRATURE_NODES.map((latentDifficulty) => (latentDifficulty - mean) ** 2),
  );
  means[source] = mean;
  variances[source] =
    (sumOfSquares + VARIANCE_PRIOR.questionCount * VARIANCE_PRIOR.variance) /
    (questionCount + VARIANCE_PRIOR.questionCount);
}

interface ConnectedComponent {
  models: number[];
  sources: number[];
}

/** Connected components of the bipartite model-source graph whose edges are outcomes. */
function findConnectedComponents(
  responseGroups: ResponseGroup[],
  modelCount: number,
  sourceCount: number,
): ConnectedComponent[] {
  // Union-find over the models, followed by the sources.
  const parents = Int32Array.from({ length: modelCount + sourceCount }, (_, vertex) => vertex);
  function findRoot(start: number): number {
    let vertex = start;
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  }
  for (const { source, models } of responseGroups) {
    const root = findRoot(modelCount + source);
    for (const model of models) parents[findRoot(model)] = root;
  }
  const components = Array.from(parents, (): ConnectedComponent => ({ models: [], sources: [] }));
  for (let model = 0; model < modelCount; model++) components[findRoot(model)].models.push(model);
  for (let source = 0; source < sourceCount; source++)
    components[findRoot(modelCount + source)].sources.push(source);
  return components.filter(({ models, sources }) => models.length > 0 && sources.length > 0);
}

/**
 * Moves a component's free abilities and source means together (parameter-expanded EM). Only its fixed models and
 * the prior oppose such a shift, so plain EM takes hundreds of iterations to find it. With no fixed model, the
 * optimum is a mean ability of 0.
 */
function shiftComponent(
  { abilities, means }: RaschParameters,
  { models, sources }: ConnectedComponent,
  isFixed: boolean[],
  derivatives: Derivatives[],
): void {
  const freeModels = models.filter((model) => !isFixed[model]);
  if (freeModels.length === 0) return;
  const abilitySum = freeModels.reduce((sum, model) => sum + abilities[model], 0);
  let [gradient, curvature] = [
    -abilitySum / ABILITY_PRIOR_VARIANCE,
    freeModels.length / ABILITY_PRIOR_VARIANCE,
  ];
  for (const model of models.filter((candidate) => isFixed[candidate])) {
    gradient -= derivatives[model].gradient;
    curvature += derivatives[model].curvature;
  }
  const shift =
    freeModels.length === models.length ? gradient / curvature : computeNewtonStep(gradient, curvature);
  for (const model of freeModels) abilities[model] += shift;
  for (const source of sources) means[source] += shift;
}
