import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { copyFullBankHome } from '../support/files.ts';
import { createStubEngine, STUB_MODEL } from '../support/measure.ts';
import { sendStatus } from '../support/stub-server.ts';

it('places a model across an interruption, and the bank agrees with the placement', async () => {
  const home = copyFullBankHome();
  const bank = new Sqlite(join(home, 'bank.sqlite'), { readonly: true });
  const rows = bank.prepare('SELECT prompt, answer, difficulty FROM questions').all();
  bank.close();
  const questions = new Map(rows.map((row) => [row.prompt, row]));
  // The stub gets a question right with the panel's probability, so it is a model of about average ability.
  const { engine, stub } = await createStubEngine(
    ({ prompt }, response) => {
      if (stub.chats.length === 20) return sendStatus(response, 401);
      const { answer, difficulty } = questions.get(prompt.slice(0, prompt.lastIndexOf('\n\n')));
      return (stub.chats.length * 0.618) % 1 > difficulty ? `The answer is ${answer}.` : 'I do not know.';
    },
    { home },
  );

  const { id } = await engine.call('measure.createPlacement', {
    model: { ...STUB_MODEL, label: 'My model' },
  });
  await expect(engine.call('measure.start', { id })).rejects.toMatchObject({ code: 'endpoint-failed' });
  const early = await engine.call('measure.placement', { id });
  expect(await engine.call('measure.start', { id })).toMatchObject({
    status: 'finished',
    completed: 60,
    ungraded: 0,
  });
  expect([stub.chats.length, new Set(stub.chats.map(({ prompt }) => prompt)).size]).toEqual([61, 60]);
  const { ability, low, high, outside } = await engine.call('measure.placement', { id });
  expect(high - low).toBeLessThan(early.high - early.low);
  expect(Math.abs(ability)).toBeLessThan(0.8);
  expect(outside).toBeNull();

  const { models, newQuestions } = await engine.call('measure.save', { id });
  expect(newQuestions).toBe(0);
  expect(models).toMatchObject([{ name: 'my-model', placement: 'linked' }]);
  expect(Math.abs(models[0].ability - ability)).toBeLessThan(0.25);
});
