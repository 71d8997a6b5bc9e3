/** The values of latent difficulty b at which every posterior is evaluated. */
export const QUADRATURE_NODES = Float64Array.from({ length: 61 }, (_, index) => -12 + 0.4 * index);

/** Rasch probability that a model of `ability` fails a question of `latentDifficulty`. */
export const computeFailureProbability = (ability: number, latentDifficulty: number): number =>
  1 / (1 + Math.exp(ability - latentDifficulty));

/** Mean failure probability over the abilities in `panel`, at each quadrature node. */
export function computeFailureCurve(panel: ArrayLike<number>): Float64Array {
  return QUADRATURE_NODES.map((latentDifficulty) => {
    let sum = 0;
    for (let index = 0; index < panel.length; index++)
      sum += computeFailureProbability(panel[index], latentDifficulty);
    return sum / panel.length;
  });
}

/** Expected value of `curve` under `posterior`; both have one entry per quadrature node. */
export function computeExpectedValue(posterior: ArrayLike<number>, curve: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < QUADRATURE_NODES.length; index++) sum += posterior[index] * curve[index];
  return sum;
}

/** Softmax: converts log `weights` to probabilities, in place. */
export function normalizeLogWeights(weights: Float64Array): Float64Array {
  let maxLogWeight = -Infinity;
  for (let index = 0; index < weights.length; index++) maxLogWeight = Math.max(maxLogWeight, weights[index]);
  let sum = 0;
  for (let index = 0; index < weights.length; index++)
    sum += weights[index] = Math.exp(weights[index] - maxLogWeight);
  for (let index = 0; index < weights.length; index++) weights[index] /= sum;
  return weights;
}
