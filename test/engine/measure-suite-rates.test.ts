import { expect, it } from 'vitest';
import { createTestEngine } from '../support/engine.ts';
import { answerSum, startStubServer } from '../support/stub-server.ts';

it("copies a run's failure rates to its suite, averaged over the models, and skips ungraded prompts", async () => {
  const engine = createTestEngine();
  const replies = { right: answerSum, constant: () => 'The answer is 1001.' };
  for (const [name, reply] of Object.entries(replies))
    await engine.call('endpoints.add', { name, url: (await startStubServer(reply)).url });
  const longPrompt = `What is 2 + 1000? ${'Be brief. '.repeat(50)}Thanks.`;
  const { id: suiteId } = await engine.call('suites.create', {
    name: 'Sums',
    cases: [
      { prompt: 'What is 1 + 1000?', answer: '1001' },
      { prompt: longPrompt, answer: '1002' },
      { prompt: 'What is 3 + 1000?' },
    ],
  });
  const models = Object.keys(replies).map((endpoint) => ({ endpoint, model: 'stub' }));
  const { id } = await engine.call('measure.createRun', { prompts: { suiteId }, models });
  await engine.call('measure.start', { id });
  expect(await engine.call('measure.copyToSuite', { id, suiteId })).toMatchObject({ updated: 2 });
  const { cases } = await engine.call('suites.named', { name: 'Sums' });
  expect(cases.map(({ failureRate }) => failureRate)).toEqual([0, 0.5, undefined]);
});
