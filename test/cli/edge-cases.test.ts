import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempDirectory, createTempFile, formatJsonLines } from '../support/files.ts';

const PROMPT = 'What is the remainder when 250 is divided by 7?';

it('prints an assessment for each variation, and saves them as a suite', async () => {
  const engine = createTestEngine();
  const args = ['vary', PROMPT, '--answer', '5', '--save-suite', 'Remainders', '--json'];
  const assessments = JSON.parse((await runCli(engine.home, args)).stdout);
  expect(assessments[0]).toMatchObject({ prompt: PROMPT, variation: { kind: 'original', answer: '5' } });
  const { variation, ...assessment } = assessments.at(-1);
  expect(variation).toMatchObject({ kind: 'leading-claim', group: 'harder', answer: '5' });
  const expected = await engine.call('assess', { prompt: assessment.prompt });
  expect(assessment.calibrated.score).toBeCloseTo(expected.calibrated.score, 4);
  const { cases } = await engine.call('suites.named', { name: 'Remainders' });
  expect(cases.map(({ parent }) => parent)).toEqual([undefined, ...assessments.slice(1).map(() => PROMPT)]);
});

it('scores each change between two prompts alone', async () => {
  const engine = createTestEngine();
  const second = PROMPT.replace('remainder', 'quotient').replace('7', '7919');
  const { first, changes } = await engine.call('variations.compare', { first: PROMPT, second });
  const partial = await engine.call('assess', { prompt: PROMPT.replace('7', '7919') });
  expect(changes.map((change) => change.second)).toEqual(['quotient', '7919']);
  expect(changes[1].effects.calibrated).toBe(partial.calibrated.score - first.calibrated.score);
});

it('routes a file by its text, evaluates the routes on imported outcomes, and exports every row', async () => {
  const engine = createTestEngine();
  const prompts = [
    PROMPT,
    'What colour is grass?',
    'Prove that there are infinitely many primes.',
    'Please name a fruit.',
  ];
  const path = createTempFile(
    'prompts.jsonl',
    formatJsonLines([...prompts, ''].map((prompt) => ({ prompt }))),
  );
  const outputPath = join(createTempDirectory(), 'routes.json');
  const outcomes = prompts
    .slice(0, 2)
    .map((prompt, index) => ({ prompt, model: 'mine', correct: index === 0 }));
  const resultsPath = createTempFile('results.jsonl', formatJsonLines(outcomes));
  expect((await runCli(engine.home, ['bank', 'import', resultsPath])).code).toBe(0);

  const flags = ['--budget', '0.25', '--usual', 'mine', '--stronger', 'gpt-4o', '--no-review'];
  const { stdout } = await runCli(engine.home, ['triage', path, ...flags, '--out', outputPath, '--json']);
  const plan = JSON.parse(stdout);
  expect(plan).toMatchObject({
    basis: 'measured',
    measured: { rows: 2, failures: 1 },
    counts: { usual: 3, stronger: 1, review: 0 },
    notScored: 1,
  });
  expect(plan.rows.map((row) => row.usualFailure)).toEqual([0, 1, null, null]);
  expect(plan.rows.map((row) => row.excerpt)).toEqual(prompts);
  // The measured failure on the easy prompt must not enter its chance.
  expect(plan.rows[1].usualChance).toBeLessThan(plan.threshold);
  const exported = JSON.parse(readFileSync(outputPath, 'utf8'));
  expect(exported.map((row) => row.togmal_route)).toEqual([...plan.rows.map((row) => row.route), 'review']);
});

it('rejects a budget above 1', async () => {
  const { code, stderr } = await runCli(createTempDirectory(), ['triage', 'prompts.csv', '--budget', '10']);
  expect([code, stderr]).toEqual([2, 'togmal: --budget must be a fraction from 0 to 1, such as 0.1\n']);
});
