import { expect, it } from 'vitest';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { createTestEngine } from '../support/engine.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { fetchTinyBank } from '../support/tiny-bank.ts';
import { TINY_FILES } from '../support/tiny-sources.ts';

const PROMPT = 'Write an SQL query that lists all users';
const OBSERVED_OUTCOMES = [
  { model: 'gpt-4o', passed: false },
  { model: 'gpt-4o-mini', passed: false },
  { model: 'o3-mini', passed: true },
];

function createAssessor() {
  const engine = createTestEngine();
  return {
    engine,
    assess: (options = {}) => engine.call('assess', { prompt: PROMPT, ...options }),
    importCsv: (name: string, lines: string[]) =>
      engine.call('import.run', {
        files: [engine.files.add(createTempFile(`${name}.csv`, lines.join('\n')))],
      }),
  };
}

/** The caution comes from ToGMAL's neighbors, which a saved row joins. */
const getEstimate = ({ verdict }) => ({ ...verdict, caution: undefined });
const findModel = ({ models }, name: string) => models.find((model) => model.name === name);

it('gives marked, saved and imported outcomes the same verdict, and removes saved ones one at a time', async () => {
  const { engine, assess, importCsv } = createAssessor();
  const [before, marked, markedTwo] = [
    await assess(),
    await assess({ seen: OBSERVED_OUTCOMES }),
    await assess({ seen: OBSERVED_OUTCOMES.slice(1) }),
  ];
  expect(marked.verdict).toMatchObject({ confidence: 'measured', outcomes: { tested: 3, failed: 2 } });

  await engine.call('own.record', { prompt: PROMPT, seen: OBSERVED_OUTCOMES });
  const saved = await assess();
  expect(getEstimate(saved)).toEqual(getEstimate(marked));
  expect(getEstimate(await assess({ seen: OBSERVED_OUTCOMES }))).toEqual(getEstimate(marked));
  expect(findModel(saved, 'o3-mini').outcomes).toEqual([{ kind: 'saved', source: 'recorded', score: 1 }]);

  const forget = (model: string) => engine.call('own.forget', { prompt: PROMPT, model });
  await forget('GPT-4o');
  expect(getEstimate(await assess())).toEqual(getEstimate(markedTwo));
  await expect(forget('gpt-4o')).rejects.toMatchObject({ code: 'not-found' });
  await forget('gpt-4o-mini');
  await forget('o3-mini');
  expect(await assess()).toEqual(before);
  expect((await engine.call('bank.info', {})).sources).toEqual([]);

  await importCsv('results', ['prompt,gpt-4o,gpt-4o-mini,o3-mini', `${PROMPT},0,0,1`]);
  expect(getEstimate(await assess())).toEqual(getEstimate(marked));
});

it.each([3, 60])(
  'does not count a saved outcome again in the correction that %i similar rows train',
  async (rowCount) => {
    const { engine, assess, importCsv } = createAssessor();
    const random = createSeededRandom(1);
    const tables = ['orders', 'admins', 'invoices', 'teams', 'products', 'sessions'];
    const rows = Array.from(
      { length: rowCount },
      (_, index) =>
        `Write an SQL query that lists ${index < 6 ? 'all' : `the first ${index}`} ${tables[index % 6]},${(0.7 + 0.3 * random()).toFixed(2)}`,
    );
    await importCsv('queries', ['prompt,success_rate', ...rows]);
    const seen = OBSERVED_OUTCOMES.map(({ model }) => ({ model, passed: false }));
    const marked = await assess({ seen });
    await engine.call('own.record', { prompt: PROMPT, seen });
    const saved = await assess();
    const getCorrection = ({ explanation }) =>
      explanation.parts.find(({ name }) => name === 'your data').effect;
    expect(Math.abs(getCorrection(saved) - getCorrection(marked))).toBeLessThan(0.01);
    expect(Math.abs(saved.verdict.score - marked.verdict.score)).toBeLessThan(0.01);
  },
);

it('reports the result of a tested model, and for any other the estimate in its row', async () => {
  const { assess } = createAssessor();
  expect((await assess({ model: 'o3-mini', seen: OBSERVED_OUTCOMES })).verdict).toMatchObject({
    score: 0,
    confidence: 'measured',
  });
  const untested = await assess({ model: 'phi-2', seen: OBSERVED_OUTCOMES });
  const { failChance, low, high, isMeasured } = findModel(untested, 'phi-2');
  expect(isMeasured).toBe(false);
  expect(untested.verdict).toMatchObject({
    score: failChance,
    low,
    high,
    confidence: 'normal',
    basis: 'model',
  });
});

it('counts a fractional outcome as its fraction, and an imported rate as unnamed models', async () => {
  const { assess, importCsv } = createAssessor();
  const markRuns = (...runs: boolean[]) =>
    assess({ seen: runs.map((passed) => ({ model: 'gpt-4o', passed })) });
  const [pass, half, fail] = [await markRuns(true), await markRuns(true, false), await markRuns(false)];
  expect(half.verdict.score).toBeGreaterThan(pass.verdict.score);
  expect(half.verdict.score).toBeLessThan(fail.verdict.score);
  await importCsv('runs', ['prompt,model,correct', `${PROMPT},gpt-4o,1`, `${PROMPT},gpt-4o,0`]);
  expect(getEstimate(await assess())).toEqual(getEstimate(half));

  await importCsv('rates', ['prompt,success_rate,num_models_tested', 'Name a prime,0.25,40']);
  const { verdict } = await assess({ prompt: 'Name a prime' });
  expect(verdict.outcomes).toMatchObject({ tested: 40, failed: 30 });
  expect(Math.abs(verdict.score - 0.75)).toBeLessThan(0.08);
});

it('never raises the estimate for one pass, nor lowers it for one fail', async () => {
  const { assess } = createAssessor();
  const { verdict, models } = await assess();
  for (const { name: model } of models) {
    expect((await assess({ seen: [{ model, passed: true }] })).verdict.score).toBeLessThan(verdict.score);
    expect((await assess({ seen: [{ model, passed: false }] })).verdict.score).toBeGreaterThan(verdict.score);
  }
});

it("starts from a public question's stored difficulty, and does not count its outcomes again", async () => {
  const { engine, assess } = createAssessor();
  await fetchTinyBank(engine.home, createTempDirectory(TINY_FILES));
  const [{ text: prompt, difficulty }] = (await assess()).neighbors;
  const stored = await assess({ prompt });
  expect(stored.verdict).toMatchObject({ score: expect.closeTo(difficulty, 6), confidence: 'measured' });
  const { name: model, failChance } = stored.models.find(({ isMeasured }) => isMeasured);
  const passed = failChance === 0;
  expect(getEstimate(await assess({ prompt, seen: [{ model, passed }] }))).toEqual(getEstimate(stored));

  const seen = [{ model, passed: !passed }];
  const marked = await assess({ prompt, seen });
  expect(Math.sign(marked.verdict.score - stored.verdict.score)).toBe(passed ? 1 : -1);
  await engine.call('own.record', { prompt, seen });
  expect(getEstimate(await assess({ prompt }))).toEqual(getEstimate(marked));
});

it('counts a tried model that the bank lacks as a member of the panel, only with allowUnknown', async () => {
  const { assess } = createAssessor();
  const assessTried = async (model: string, passed: boolean) =>
    (await assess({ seen: [{ model, passed, allowUnknown: true }] })).verdict;
  const { score } = (await assess()).verdict;
  const failed = await assessTried('my-model', false);
  expect(failed.outcomes).toMatchObject({ tested: 1, failed: 1 });
  expect(failed.score).toBeGreaterThan(score);
  expect((await assessTried('my-model', true)).score).toBeLessThan(score);
  expect(await assessTried('GPT-4o', false)).toEqual(
    (await assess({ seen: OBSERVED_OUTCOMES.slice(0, 1) })).verdict,
  );
  await expect(assess({ seen: [{ model: 'my-model', passed: true }] })).rejects.toThrow('Unknown model');
});
