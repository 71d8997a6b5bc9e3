// Run by `npm run test:models`, which starts Ollama and llama-server. The model is tiny, so its grades are not asserted
// beyond one easy question.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createTestEngine, runCli } from '../support/engine.ts';
import { copyFullBankHome, createTempDirectory, createTempFile } from '../support/files.ts';

function requireVariable(name: string): string {
  if (!process.env[name])
    throw new Error(`${name} is not set. Run "npm run test:models", with the full bank in TOGMAL_TEST_HOME.`);
  return process.env[name];
}

const URLS = {
  ollama: requireVariable('TOGMAL_TEST_OLLAMA_URL'),
  openai: requireVariable('TOGMAL_TEST_LLAMA_URL'),
};
const MODEL = requireVariable('TOGMAL_TEST_LLM');
const PROMPT = 'What is the capital of France? Answer in one short sentence.';
requireVariable('TOGMAL_TEST_HOME');

async function createEngine(home?: string) {
  const engine = createTestEngine(home);
  for (const [name, url] of Object.entries(URLS)) await engine.call('endpoints.add', { name, url });
  return engine;
}

async function runJson(home: string, args: string[]) {
  const { code, stdout, stderr } = await runCli(home, [...args, '--json']);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe.each(Object.keys(URLS))('the %s API', (endpoint) => {
  const models = [{ endpoint, model: MODEL }];

  it('is discovered with its model', async () => {
    const servers = await (
      await createEngine()
    ).call('endpoints.discover', { ports: [Number(new URL(URLS[endpoint]).port)] });
    expect(servers).toMatchObject([
      {
        api: endpoint,
        addedAs: endpoint,
        models: [{ name: expect.stringContaining(MODEL), isCloud: false }],
      },
    ]);
  });

  it('streams an answer that is graded', async () => {
    const engine = await createEngine();
    const pieces = [];
    engine.subscribe((event) => event.type === 'response-text' && pieces.push(event.text));
    const { responses } = await engine.call('measure.try', {
      prompt: PROMPT,
      answer: 'Paris',
      models,
      settings: { maxTokens: 60 },
    });
    expect(responses).toMatchObject([{ grade: 'pass', text: pieces.join('').trim() }]);
    expect(pieces.length).toBeGreaterThan(1);
  });

  it('leaves a truncated answer and a prompt that exceeds the context ungraded', async () => {
    const engine = await createEngine();
    const tryPrompt = async (prompt: string) =>
      (await engine.call('measure.try', { prompt, answer: 'Paris', models, settings: { maxTokens: 2 } }))
        .responses[0];
    expect(await tryPrompt(PROMPT)).toMatchObject({ grade: 'ungraded', isTruncated: true, error: null });
    expect(await tryPrompt('word '.repeat(20_000) + PROMPT)).toMatchObject({
      grade: 'ungraded',
      error: expect.stringContaining('context'),
    });
  });
});

describe('the command', () => {
  it('runs a suite on both servers', async () => {
    const engine = await createEngine();
    const cases = [
      { prompt: PROMPT, answer: 'Paris' },
      {
        prompt: 'System: Answer in one short sentence.\n\nUser: What is the capital of Italy?',
        answer: 'Reykjavik',
      },
    ];
    await engine.call('suites.create', { name: 'Capitals', cases });
    const out = join(createTempDirectory(), 'responses.json');
    const flags = Object.keys(URLS).flatMap((endpoint) => ['--endpoint', endpoint, '--model', MODEL]);
    const run = await runJson(engine.home, [
      'run',
      '--suite',
      'Capitals',
      ...flags,
      '--max-tokens',
      '60',
      '--source',
      'capitals',
      '--out',
      out,
    ]);
    expect(run).toMatchObject({ passed: 2, failed: 2, ungraded: 0, savedSource: 'capitals' });
    expect(JSON.parse(readFileSync(out, 'utf8'))[0].response).toContain('Paris');
  });

  it('audits a file', async () => {
    const capitals = {
      France: 'Paris',
      Italy: 'Rome',
      Spain: 'Madrid',
      Japan: 'Tokyo',
      Peru: 'Lima',
      Kenya: 'Nairobi',
      Laos: 'Vientiane',
      Oman: 'Muscat',
      Fiji: 'Suva',
      Togo: 'Lomé',
    };
    const rows = Object.entries(capitals).map(
      ([country, capital]) => `${PROMPT.replace('France', country)},${capital}`,
    );
    const { home } = await createEngine();
    const flags = ['--endpoint', 'openai', '--model', MODEL, '--max-tokens', '60', '--sample-size', '5'];
    const { audit, passed, failed, completed } = await runJson(home, [
      'audit',
      createTempFile('capitals.csv', ['prompt,answer', ...rows].join('\n')),
      ...flags,
    ]);
    expect(completed).toBe(5);
    expect(audit).toMatchObject({ rowCount: 10, failureRate: { rate: failed / (passed + failed) } });
    expect(audit.failureRate.high).toBeGreaterThan(audit.failureRate.low);
  });

  it('places the model, which can then be chosen for a score', async () => {
    const { home } = await createEngine(copyFullBankHome());
    const flags = [
      '--endpoint',
      'ollama',
      '--model',
      MODEL,
      '--questions',
      '10',
      '--max-tokens',
      '30',
      '--instruction',
      'Reply with the answer only.',
    ];
    const { placement, completed, savedSource } = await runJson(home, ['place', ...flags]);
    expect([completed, savedSource, placement.nearest.length]).toEqual([10, 'placement', 3]);
    const { models } = await runJson(home, ['score', PROMPT, '--model', MODEL]);
    const getFailChance = (name: string) => models.find((model) => model.name === name).failChance;
    expect(getFailChance(MODEL)).toBeGreaterThan(getFailChance('gpt-4o'));
  });
});
