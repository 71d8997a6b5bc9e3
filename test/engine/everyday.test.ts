import { expect, it } from 'vitest';
import trainingRows from '../../resources/everyday-prompts.json' with { type: 'json' };
import { computeGroupKey } from '../../src/core/prompts/question.ts';
import { createTestEngine } from '../support/engine.ts';
import { EVERYDAY_TEST_PROMPTS, measureEverydaySets } from '../support/everyday-sets.ts';

it('trains on none of the model-labelled test prompts', () => {
  const trainingKeys = new Set(trainingRows.map(([, prompt]) => computeGroupKey(prompt)));
  expect(EVERYDAY_TEST_PROMPTS.filter((prompt) => trainingKeys.has(computeGroupKey(prompt)))).toEqual([]);
});

it('separates hard from trivial prompts on the summary, and is stable under rewording', async () => {
  const { hardAgainstTrivial, meanTrivial, meanShift } = await measureEverydaySets(createTestEngine());
  expect(hardAgainstTrivial).toBeGreaterThan(0.8);
  expect(meanTrivial).toBeLessThan(0.18);
  expect(meanShift).toBeLessThan(0.06);
});

it('scores the request after a long system prompt, labelled or not', async () => {
  const preamble = `You are a helpful assistant. ${'Always be polite and accurate. '.repeat(55)}`;
  const requests = ['What is 2 + 2?', 'What is 483920174856 * 918273645501?'];
  const prompts = requests.flatMap((request) => [
    request,
    `${preamble}\n\n${request}`,
    `System: ${preamble}\nUser: ${request}`,
  ]);
  const scores = (await createTestEngine().call('assess.many', { prompts })).map(
    ({ verdict }) => verdict.score,
  );
  expect(Math.max(...scores.slice(0, 3))).toBeLessThan(0.15);
  expect(Math.min(...scores.slice(3))).toBeGreaterThan(0.6);
});
