import { expect, it } from 'vitest';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { GENERAL_PROMPTS } from '../support/prompts.ts';
import { createTestEngine } from '../support/engine.ts';
import { createTempFile, createTempDirectory } from '../support/files.ts';
import { fetchTinyBank } from '../support/tiny-bank.ts';
import { TINY_FILES, TINY_SOURCES } from '../support/tiny-sources.ts';

const FRUITS =
  'apple banana cherry damson elderberry fig grape guava kiwi lemon lime mango melon nectarine olive papaya'.split(
    ' ',
  );
const buildLetterCountPrompt = (fruit: string, letter: string) =>
  `How many times does the letter ${letter} occur in the word ${fruit}?`;

const importCsv = (engine, name: string, lines: string[], options = {}) =>
  engine.call('import.run', {
    files: [engine.files.add(createTempFile(name, lines.join('\n')))],
    ...options,
  });

it('learns a new kind of task from 150 rows, barely changes the scores of unrelated prompts, and reverts when the source is removed', async () => {
  const engine = createTestEngine();
  const assessPrompts = (prompts: string[]) => engine.call('assess.many', { prompts });
  const related = buildLetterCountPrompt('strawberry', 'r');
  const before = await assessPrompts([related, ...GENERAL_PROMPTS]);

  const random = createSeededRandom(1);
  const rows = FRUITS.flatMap((fruit) =>
    [...'aeioulmnps'].map(
      (letter) => `${buildLetterCountPrompt(fruit, letter)},${(0.3 * random()).toFixed(2)}`,
    ),
  );
  const { imported } = await importCsv(engine, 'letters.csv', ['prompt,success_rate', ...rows.slice(0, 150)]);
  expect(imported.gain.questions).toBe(150);
  expect(imported.gain.before.bias).toBeLessThan(-0.3);
  expect(Math.abs(imported.gain.after.bias)).toBeLessThan(0.05);

  const after = await assessPrompts([related, ...GENERAL_PROMPTS]);
  expect(after[0].calibrated.score).toBeGreaterThan(0.65);
  expect(after[0].familiarity).toBeGreaterThan(before[0].familiarity);
  const scoreDeltas = after
    .slice(1)
    .map(({ verdict }, index) => Math.abs(verdict.score - before[index + 1].verdict.score));
  expect(Math.max(...scoreDeltas)).toBeLessThan(0.03);

  await engine.call('bank.remove', { source: 'letters' });
  expect(await assessPrompts([related, ...GENERAL_PROMPTS])).toEqual(before);
});

it('takes an unlinked model as average and says so, until the user names one that it resembles', async () => {
  const engine = createTestEngine();
  const rows = [
    'prompt,my-model',
    ...FRUITS.map((fruit, index) => `${buildLetterCountPrompt(fruit, 'a')},${index % 2}`),
  ];
  const { imported } = await importCsv(engine, 'letters.csv', rows);
  expect(imported.models).toMatchObject([{ name: 'my-model', placement: 'average' }]);
  expect(imported.warnings).toEqual([expect.stringContaining('taken as average')]);
  const initialMeanDifficulty = (await engine.call('bank.info', {})).sources[0].meanDifficulty;

  await engine.call('models.resemble', { model: 'my-model', resembles: 'deepseek-r1' });
  const { sources, abilities } = await engine.call('bank.info', {});
  const getAbility = (name) => abilities.find((model) => model.name === name).ability;
  expect(getAbility('my-model')).toBe(getAbility('deepseek-r1'));
  expect(sources[0].meanDifficulty).toBeGreaterThan(initialMeanDifficulty + 0.15);
});

it('links models by shared questions, warns of one whose outcomes are inverted, and leaves the public partition unchanged', async () => {
  const engine = createTestEngine();
  await fetchTinyBank(engine.home, createTempDirectory(TINY_FILES));
  const before = await engine.call('bank.info', {});
  const questions = (
    await Promise.all(TINY_SOURCES.map(({ read }) => read(async ({ path }) => TINY_FILES[path])))
  ).flat();
  const rows = questions.map(({ text, options, outcomes }) => {
    const prompt = [text, ...options.map((option, index) => `(${'abcd'[index]}) ${option}`)].join(' ');
    return `${prompt},${outcomes.get('tiny-strong')},${1 - outcomes.get('tiny-middling')}`;
  });
  const { imported } = await importCsv(engine, 'rerun.csv', ['prompt,twin,swapped', ...rows]);
  expect(imported).toMatchObject({ newQuestions: 0, knownQuestions: 120, outcomes: 240 });
  expect(imported.warnings).toEqual([expect.stringMatching(/^swapped's outcomes do not follow/)]);

  const after = await engine.call('bank.info', {});
  expect(after.sources.slice(0, 2)).toEqual(before.sources);
  expect(after.abilities.filter(({ layer }) => layer === 'public')).toEqual(before.abilities);
  const getAbility = (name) => after.abilities.find((model) => model.name === name).ability;
  const computeAbilityDistance = (name) => Math.abs(getAbility('twin') - getAbility(name));
  expect(computeAbilityDistance('tiny-strong')).toBeLessThan(computeAbilityDistance('tiny-middling'));
});

it('saves an outcome from Assess, and lets a later one replace it', async () => {
  const engine = createTestEngine();
  const prompt = buildLetterCountPrompt('fig', 'g');
  for (const passed of [true, false])
    await engine.call('own.record', { prompt, seen: [{ model: 'GPT-4o', passed }] });
  expect(await engine.call('bank.info', {})).toMatchObject({ questions: 1, outcomes: 1 });
  expect((await engine.call('assess', { prompt, model: 'gpt-4o' })).verdict).toMatchObject({
    score: 1,
    basis: 'measured',
  });
});
