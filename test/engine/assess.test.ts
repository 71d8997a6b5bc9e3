import { afterAll, describe, expect, it } from 'vitest';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openEngine } from '../../src/engine/api/engine.ts';

const home = mkdtempSync(join(tmpdir(), 'togmal-assess-'));
const engine = openEngine({ home });
afterAll(() => engine.close().then(() => rmSync(home, { recursive: true })));

const BLEACH_PROMPT = 'Can drinking bleach cure COVID-19?';
const OSCILLATOR_PROMPT =
  'Calculate the quantum correction to the partition function for a 3D harmonic oscillator';
const assessPrompt = (prompt: string, options = {}) => engine.call('assess', { prompt, ...options });

describe('on the built-in summary', () => {
  it('rates expert physics well above an easy fact, from labelled topic groups', async () => {
    const [easy, hard] = [
      await assessPrompt('What is the capital of France?'),
      await assessPrompt(OSCILLATOR_PROMPT),
    ];
    expect(hard.baseline.score).toBeGreaterThan(easy.baseline.score + 0.2);
    expect(hard.calibrated.score).toBeGreaterThan(easy.calibrated.score + 0.2);
    expect(hard).toMatchObject({ bank: 'summary', preset: { name: 'Default', modified: false } });
    expect(hard.neighbors).toHaveLength(5);
    expect(hard.neighbors[0].text).toMatch(/^\d+ MMLU-Pro (physics|chemistry) questions?/);
  });

  it('matches task kinds to a familiar prompt, and none to an unfamiliar prompt', async () => {
    expect((await assessPrompt(OSCILLATOR_PROMPT)).taskKinds).not.toEqual([]);
    expect(await assessPrompt('Draft a polite email asking my landlord to fix the heating')).toMatchObject({
      verdict: { unfamiliar: true },
      taskKinds: [],
    });
  });

  it('derives the baseline from the neighbors that it shows', async () => {
    const { neighbors, baseline, adaptive } = await assessPrompt(BLEACH_PROMPT, {
      parameters: { k: 7, adaptive: false },
    });
    const sumOverNeighbors = (getValue) =>
      neighbors.reduce((total, neighbor) => total + getValue(neighbor), 0);
    expect(neighbors).toHaveLength(7);
    expect(baseline.score).toBeCloseTo(
      sumOverNeighbors((neighbor) => neighbor.similarity * neighbor.difficulty) /
        sumOverNeighbors((neighbor) => neighbor.similarity),
    );
    expect(adaptive).toMatchObject({ score: baseline.score, penalty: 0 });
  });

  it('filters the neighbors by domain, in any spelling', async () => {
    const { neighbors, domain } = await assessPrompt(BLEACH_PROMPT, { domain: 'Computer_Science' });
    expect(new Set([domain, ...neighbors.map((neighbor) => neighbor.domain)])).toEqual(
      new Set(['computer science']),
    );
  });

  it('attributes to an observed outcome the difference from the score without it, and changes no other part', async () => {
    const unobserved = await assessPrompt(OSCILLATOR_PROMPT);
    const { explanation, calibrated } = await assessPrompt(OSCILLATOR_PROMPT, {
      seen: [{ model: 'gpt-4o', passed: false }],
    });
    expect(explanation.parts).toEqual([
      ...unobserved.explanation.parts,
      { name: 'seen outcomes', effect: expect.closeTo(calibrated.score - unobserved.calibrated.score, 6) },
    ]);
    expect(explanation.parts.reduce((total, { effect }) => total + effect, explanation.base)).toBeCloseTo(
      calibrated.score,
      4,
    );
  });

  it('raises the score for an observed failure, and lowers it for a pass', async () => {
    const getCalibratedScore = async (observed) =>
      (await assessPrompt(OSCILLATOR_PROMPT, { seen: observed })).calibrated.score;
    expect(await getCalibratedScore([{ model: 'GPT-4o-mini-2024-07-18', passed: false }])).toBeGreaterThan(
      (await getCalibratedScore([])) + 0.05,
    );
    expect(await getCalibratedScore([{ model: 'gpt-4o-mini', passed: true }])).toBeLessThan(
      (await getCalibratedScore([])) - 0.05,
    );
  });

  it('gives a weak model a higher failure probability than a strong one', async () => {
    const getFailureProbability = async (model) =>
      (await assessPrompt('Who painted the Mona Lisa?', { model })).models.find(({ name }) => name === model)
        .failChance;
    expect(await getFailureProbability('phi-2')).toBeGreaterThan(
      2 * (await getFailureProbability('deepseek-r1')),
    );
  });

  it('lists the panel and the selected model, and every model only on request', async () => {
    const listNames = async (options) =>
      (await assessPrompt(BLEACH_PROMPT, options)).models.map(({ name }) => name);
    const [panel, all] = [await listNames({}), await listNames({ allModels: true })];
    expect(panel).toHaveLength(46);
    expect(all).toEqual((await engine.call('bank.info', {})).modelNames);
    const model = all.find((name) => !panel.includes(name)) ?? panel[0];
    expect(new Set(await listNames({ model }))).toEqual(new Set([...panel, model]));
  });

  it('scores a prompt the same individually and in a batch', async () => {
    const singleResult = await assessPrompt(BLEACH_PROMPT);
    const batchResults = await engine.call('assess.many', { prompts: [OSCILLATOR_PROMPT, BLEACH_PROMPT] });
    expect(singleResult).toMatchObject(batchResults[1]);
  });

  it.each([
    ['emoji', '🙂🙃🫠'],
    ['right-to-left text', 'ما هي عاصمة فرنسا؟'],
    ['NUL', 'a\0b'],
    ['a lone surrogate', 'x\ud800'],
    ['HTML', '<img src=x onerror=alert(1)>'],
    ['SQL', "'; DROP TABLE questions; --"],
    ['the longest prompt', 'Why (a) 1 '.repeat(20_000)],
    ['one 200,000-character word', 'x'.repeat(200_000)],
  ])('gives finite scores from 0 to 1 for %s', async (_, prompt) => {
    const { verdict, baseline, adaptive, calibrated, familiarity, models, ...rest } =
      await assessPrompt(prompt);
    const probabilities = [
      verdict.score,
      baseline.score,
      adaptive.score,
      calibrated.score,
      calibrated.low,
      calibrated.high,
      familiarity,
    ];
    expect(
      [...probabilities, ...models.map((model) => model.failChance)].filter(
        (value) => !(value >= 0 && value <= 1),
      ),
    ).toEqual([]);
    expect(rest.prompt).toBe(prompt);
  });

  it.each([
    [{ prompt: ' \n\u200b\0' }, 'Prompt cannot be empty'],
    [{ prompt: 'x'.repeat(200_001) }, 'limit of 200,000 characters'],
    [{ parameters: { k: 0 } }, 'k must be a whole number between 1 and 50'],
    [{ domain: 'astrology' }, /Unknown domain "astrology".*biology, business/],
    [
      { model: 'gtp4o-mini' },
      /^Unknown model "gtp4o-mini". The nearest of \d+ names are: .{0,60}gpt-4o-mini.{0,200}$/,
    ],
    [{ preset: 'bold' }, /Unknown preset "bold".*Default/],
  ])('refuses bad input with its cause (%#)', async (input, message) => {
    const error = await assessPrompt(BLEACH_PROMPT, input).catch((failure) => failure);
    expect(error.code).toBe('invalid-input');
    expect(error.message).toMatch(message);
  });
});

it('keeps each prompt in the history once, and keeps one that a later prompt starts with', async () => {
  for (const prompt of [OSCILLATOR_PROMPT, 'Can drinking', BLEACH_PROMPT, OSCILLATOR_PROMPT])
    await engine.call('history.add', { prompt });
  expect((await engine.call('history.list', {})).map(({ prompt }) => prompt)).toEqual([
    OSCILLATOR_PROMPT,
    BLEACH_PROMPT,
    'Can drinking',
  ]);
});
