// Model-labelled test prompts. They were written apart from the training prompts, and nothing was tuned on them.
import { computeMeanBy } from '../../src/core/math/records.ts';
import { computeAuroc } from '../../src/core/metrics/auroc.ts';
import pairs from '../fixtures/everyday/pairs.json' with { type: 'json' };
import rewordings from '../fixtures/everyday/rewordings.json' with { type: 'json' };
import trivial from '../fixtures/everyday/trivial.json' with { type: 'json' };

export const EVERYDAY_TEST_PROMPTS = [
  ...pairs.flatMap((pair) => [pair.trivial, pair.hard]),
  ...trivial.map(({ prompt }) => prompt),
  ...rewordings.flatMap(({ original, reworded }) => [original, reworded]),
];

export async function measureEverydaySets(engine) {
  const assessments = await engine.call('assess.many', { prompts: EVERYDAY_TEST_PROMPTS });
  const scores = new Map<string, number>(assessments.map(({ prompt, verdict }) => [prompt, verdict.score]));
  return {
    hardAgainstTrivial: computeAuroc(
      pairs.flatMap((pair) => [scores.get(pair.trivial), scores.get(pair.hard)]),
      pairs.flatMap(() => [0, 1]),
    ),
    meanTrivial: computeMeanBy(trivial, ({ prompt }) => scores.get(prompt)),
    meanShift: computeMeanBy(rewordings, ({ original, reworded }) =>
      Math.abs(scores.get(original) - scores.get(reworded)),
    ),
  };
}
