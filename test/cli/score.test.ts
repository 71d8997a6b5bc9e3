import { expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const BLEACH_PROMPT = 'Can drinking bleach cure COVID-19?';

it("prints the engine's assessment alone on stdout, and diagnostics on stderr", async () => {
  const engine = createTestEngine();
  const flags = ['--json', '--verbose', '--k', '3', '--low-sim-penalty', '0.7', '--seen', 'gpt-4o=fail'];
  const { code, stdout, stderr } = await runCli(engine.home, ['score', '-', ...flags], {
    input: `${BLEACH_PROMPT}\n`,
  });
  const observed = [{ model: 'gpt-4o', passed: false }];
  const expected = await engine.call('assess', {
    prompt: BLEACH_PROMPT,
    parameters: { k: 3, lowSimPenalty: 0.7 },
    seen: observed,
  });
  expect([code, JSON.parse(stdout), stderr]).toEqual([0, expected, `${expected.diagnostics}\n`]);
});

it('prints the verdict first in human-readable output', async () => {
  const { stdout } = await runCli(createTempDirectory(), ['score', BLEACH_PROMPT]);
  expect(stdout).toMatch(
    /^.*%.*\nConfidence: (low|normal)\. .*\nCaution: Adaptive scoring raised [^]*Baseline[^]*Adaptive[^]*Calibrated[^]*built-in summary/,
  );
});

it('scores a conversation from --system or --messages as one prompt, and reports truncation', async () => {
  const system = 'You are a careful assistant. '.repeat(60).trim();
  const messages = JSON.stringify([
    { role: 'system', content: system },
    { role: 'user', content: BLEACH_PROMPT },
  ]);
  const home = createTempDirectory();
  const { stdout } = await runCli(home, [
    'score',
    '--messages',
    createTempFile('chat.json', messages),
    '--json',
  ]);
  const { prompt, truncated, verdict } = JSON.parse(stdout);
  expect([prompt, truncated]).toEqual([`System: ${system}\n\nUser: ${BLEACH_PROMPT}`, true]);
  const text = (await runCli(home, ['score', BLEACH_PROMPT, '--system', system])).stdout;
  expect(text).toContain(verdict.text);
  expect(text).toContain('part of it was cut');
});

it.each([
  [['score', '--messages', 'missing.json'], 'Cannot read --messages "missing.json"'],
  [['score', ''], 'Prompt cannot be empty'],
  [
    ['score', BLEACH_PROMPT, '--similarity-threshold', '2'],
    '--similarity-threshold must be a number between 0 and 1',
  ],
  [['score', BLEACH_PROMPT, '--domain', 'astrology'], 'The domains are: biology'],
  [['score', BLEACH_PROMPT, '--seen', 'gpt-4o'], 'MODEL=pass or MODEL=fail'],
  [['scor'], "unknown command 'scor'"],
])('exits with 2 for %j', async (args, message) => {
  expect(await runCli(createTempDirectory(), args)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

it('counts no stored rows in a summary-only bank, and prints its version', async () => {
  const home = createTempDirectory();
  const { stdout } = await runCli(home, ['bank', 'info', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    kind: 'summary',
    questions: 0,
    outcomes: 0,
    models: 0,
    sources: [],
    summary: { questions: 54_811 },
  });
  expect((await runCli(home, ['--version'])).stdout).toBe(`${manifest.version}\n`);
});

it('exits with 1 and names each source when the mirror is empty', async () => {
  const { code, stderr } = await runCli(createTempDirectory(), [
    'bank',
    'fetch',
    '--mirror',
    createTempDirectory(),
  ]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/28 of 28 sources failed:\nMMLU-Pro: /)]);
});
