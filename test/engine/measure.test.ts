import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { findFilesContaining } from '../support/find-text.ts';
import { createStubEngine, STUB_MODEL } from '../support/measure.ts';
import { answerSum, formatSumsCsv, getAddend, startStubServer } from '../support/stub-server.ts';

const WEAK_MODEL = { endpoint: 'local', model: 'weak' };
/** The model `weak` fails the odd rows. */
const answerByModel = (chat) =>
  chat.model === 'weak' && getAddend(chat.prompt) % 2 === 1 ? 'It is 7.' : answerSum(chat);

describe('trying a prompt', () => {
  it('streams each model, grades the answers, and stores nothing', async () => {
    const { engine, tryPrompt } = await createStubEngine(answerByModel);
    const events = [];
    engine.subscribe((event) => event.type === 'response-text' && events.push(event));
    const { responses, grader } = await tryPrompt({ tryId: 'a', models: [STUB_MODEL, WEAK_MODEL] });
    expect(grader).toBe('number');
    expect(responses).toMatchObject([
      { grade: 'pass' },
      { grade: 'fail', reason: 'Answered 7; expected 1001.' },
    ]);
    expect(events).toContainEqual({
      type: 'response-text',
      tryId: 'a',
      model: 1,
      sample: 0,
      text: 'It is 7.',
      reasoning: '',
    });
    expect(findFilesContaining(engine.home, 'What is 1 + 1000')).toEqual([]);
  });

  it("without an answer, doubts the dissenter, and does not count a model's own samples as votes", async () => {
    const { tryPrompt } = await createStubEngine(answerByModel);
    const models = [STUB_MODEL, WEAK_MODEL, { endpoint: 'local', model: 'third' }];
    const { groups, responses } = await tryPrompt({ answer: undefined, models });
    expect(groups).toEqual([
      { answer: '1001', members: [0, 2] },
      { answer: '7', members: [1] },
    ]);
    expect(responses[0].wrongProbability).toBeLessThan(0.5);
    expect(responses[1].wrongProbability).toBeGreaterThan(0.5);
    const alone = await tryPrompt({
      answer: undefined,
      models: [STUB_MODEL, { ...STUB_MODEL, settings: { seed: 9 } }],
      samples: 2,
    });
    expect(alone.responses[0]).toMatchObject({
      grade: 'ungraded',
      wrongProbability: null,
      selfAgreement: { same: 4, total: 4 },
    });
  });

  it('sends a conversation as its turns, with the settings', async () => {
    const { stub, tryPrompt } = await createStubEngine(() => 'Four.');
    const settings = { system: 'Be exact.', instruction: 'One word.', seed: 5, maxTokens: 9 };
    await tryPrompt({
      prompt: 'System: Be brief.\n\nUser: 1+1?\n\nAssistant: Two.\n\nUser: Doubled?',
      settings,
      samples: 2,
    });
    expect(stub.chats[0].messages).toEqual([
      { role: 'system', content: 'Be exact.\n\nBe brief.' },
      { role: 'user', content: '1+1?' },
      { role: 'assistant', content: 'Two.' },
      { role: 'user', content: 'Doubled?\n\nOne word.' },
    ]);
    expect(stub.chats).toMatchObject([5, 6].map((seed) => ({ seed, max_tokens: 9, temperature: 0.7 })));
  });
});

describe('a run', () => {
  it('has a grid, a comparison, surprises and an export, and teaches the bank its models', async () => {
    const { engine, runCsv } = await createStubEngine(answerByModel);
    const run = await runCsv(formatSumsCsv(12), {
      models: [STUB_MODEL, WEAK_MODEL],
      samples: 2,
      concurrency: 3,
    });
    const { id } = run;
    expect(run).toMatchObject({
      status: 'finished',
      total: 48,
      passed: 36,
      failed: 12,
      ungraded: 0,
      hasPredictions: false,
    });
    expect(run.models.map(({ failureRate }) => failureRate)).toEqual([0, 0.5]);
    expect(await engine.call('measure.grid', { id, filter: 'mixed', offset: 1, limit: 1 })).toMatchObject({
      total: 6,
      rows: [
        {
          prompt: 'What is 3 + 1000?',
          grader: 'number',
          cells: [
            { passed: 2, failed: 0 },
            { passed: 0, failed: 2 },
          ],
        },
      ],
    });
    expect(await engine.call('measure.compare', { first: { id }, second: { id, model: 1 } })).toMatchObject({
      shared: 12,
      regressed: 6,
      improved: 0,
      pValue: expect.closeTo(2 / 64),
    });

    await engine.call('measure.save', { id, source: 'sums' });
    const { rows } = await engine.call('measure.surprises', { id });
    const differences = rows.map(({ predicted, measured }) => Math.abs(predicted - measured));
    expect(differences).toHaveLength(24);
    expect(differences).toEqual(differences.toSorted((a, b) => b - a));
    // The predictions are from before the save, when the bank could not tell the two models apart.
    expect(rows.filter(({ item }) => item === 1).map(({ predicted }) => predicted < 0.9)).toEqual([
      true,
      true,
    ]);
    const { verdict } = await engine.call('assess', { prompt: 'What is 1 + 1000?', model: 'weak' });
    expect(verdict.confidence).toBe('measured');

    const path = join(createTempDirectory(), 'responses.csv');
    expect(await engine.call('measure.export', { id, file: engine.files.add(path) })).toEqual({ rows: 48 });
    expect(parse(readFileSync(path), { columns: true, bom: true })[6]).toMatchObject({
      model: 'weak',
      correct: '0',
      response: 'It is 7.',
      answer: '1001',
    });
  });

  it('keeps corrections through a regrade, which asks nothing', async () => {
    const { engine, stub, runCsv } = await createStubEngine(() => 'About 3.2.');
    const { id, failed } = await runCsv('prompt,answer\nWhat is pi?,3.14\nWhat is e?,2.72\nName a number.,');
    expect(failed).toBe(2);
    expect(await engine.call('measure.ungraded', { id })).toMatchObject({
      total: 1,
      rows: [{ item: 2, response: { text: 'About 3.2.' } }],
    });
    await engine.call('measure.correct', { id, item: 2, model: 0, grade: 'pass' });
    expect(await engine.call('measure.regrade', { id, grader: 'number:5%' })).toMatchObject({
      changed: 1,
      passed: 2,
      failed: 1,
      ungraded: 0,
    });
    expect(await engine.call('measure.correct', { id, item: 2, model: 0, grade: null })).toMatchObject({
      grade: 'ungraded',
      isCorrected: false,
    });
    await expect(engine.call('measure.regrade', { id, grader: 'boolean' })).rejects.toThrow(
      /Row 2: The boolean grader needs/,
    );
    expect(stub.chats).toHaveLength(3);
  });

  it('reuses responses until the settings or the weights change, or it is fresh', async () => {
    const ollamaModels = [{ name: 'stub:latest', digest: 'a' }];
    const { stub, runCsv } = await createStubEngine(answerSum, { ollamaModels });
    await runCsv(formatSumsCsv(2));
    expect(await runCsv(formatSumsCsv(3))).toMatchObject({ passed: 3, reused: 2 });
    expect((await runCsv(formatSumsCsv(1), { settings: { temperature: 1 } })).reused).toBe(0);
    expect((await runCsv(formatSumsCsv(1), { fresh: true })).reused).toBe(0);
    ollamaModels[0].digest = 'b';
    expect((await runCsv(formatSumsCsv(1))).reused).toBe(0);
    expect(stub.chats).toHaveLength(6);
    expect(stub.chats[0]).toMatchObject({
      truncate: false,
      shift: false,
      options: { temperature: 0, num_predict: 4096 },
    });
  });

  it("has a suite's rubric applied by the judge, once", async () => {
    const { engine, stub } = await createStubEngine(({ model, prompt }) =>
      model === 'stub'
        ? 'Go away.'
        : `Rude.\nVERDICT: ${JSON.parse(prompt).rubric === 'Is polite.' ? 'FAIL' : 'PASS'}`,
    );
    const suite = await engine.call('suites.create', {
      name: 'Tone',
      cases: [{ prompt: 'Greet me.', answer: 'Is polite.', grader: 'judge' }],
    });
    const input = { prompts: { suiteId: suite.id }, models: [STUB_MODEL] };
    await expect(engine.call('measure.createRun', input)).rejects.toThrow('Choose a judge model');
    const { id } = await engine.call('measure.createRun', {
      ...input,
      judge: { endpoint: 'local', model: 'judge' },
    });
    expect(await engine.call('measure.start', { id })).toMatchObject({ status: 'finished', failed: 1 });
    expect(await engine.call('measure.regrade', { id })).toMatchObject({ failed: 1 });
    expect(await engine.call('measure.regrade', { id, item: 0, answer: 'Is short.' })).toMatchObject({
      status: 'stopped',
      ungraded: 1,
    });
    expect(await engine.call('measure.start', { id })).toMatchObject({ status: 'finished', passed: 1 });
    expect(stub.chats.map(({ model }) => model)).toEqual(['stub', 'judge', 'judge']);
  });

  it('refuses an answer that its grader cannot use before it sends a prompt', async () => {
    const { stub, createRun } = await createStubEngine(answerSum);
    await expect(
      createRun('prompt,answer,grader\nWhat is 1 + 1?,2,\nName a city.,Paris,number'),
    ).rejects.toThrow(/row 3: The number grader needs a number/);
    await expect(createRun('prompt,answer,grader\nName a city.,Paris,fuzzy')).rejects.toThrow(
      /row 2: grader must be one of/,
    );
    expect(stub.chats).toEqual([]);
  });

  it('is restored from a backup, and leaves no text behind when removed', async () => {
    const { engine, runCsv } = await createStubEngine(() => 'quokka-response '.repeat(3000));
    const { id } = await runCsv('prompt,answer\nSay the wombat-prompt word.,quokka');
    const backup = join(createTempDirectory(), 'backup.zip');
    await engine.call('backup.save', { file: engine.files.add(backup) });
    const restored = createTestEngine();
    await restored.call('backup.restore', { file: restored.files.add(backup) });
    expect(await restored.call('measure.responses', { id, item: 0 })).toEqual(
      await engine.call('measure.responses', { id, item: 0 }),
    );

    expect(findFilesContaining(engine.home, 'quokka-response')).not.toEqual([]);
    await engine.call('measure.remove', { id });
    for (const text of ['quokka-response', 'wombat-prompt'])
      expect(findFilesContaining(engine.home, text)).toEqual([]);
  });
});

describe('the command', () => {
  it('adds an endpoint, runs and audits a file, and removes a run', async () => {
    const stub = await startStubServer(answerByModel);
    const home = createTempDirectory();
    const runJson = async (...args: string[]) => {
      const { code, stdout, stderr } = await runCli(home, [...args, '--json']);
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    };
    await runJson('endpoint', 'add', 'local', `http://localhost:${stub.port}/v1/`);
    expect(await runJson('endpoint', 'discover', String(stub.port))).toMatchObject([
      { url: stub.url, api: 'openai', addedAs: 'local' },
    ]);
    const flags = ['--endpoint', 'local', '--model', 'weak'];
    const run = await runJson(
      'run',
      createTempFile('a.csv', `${formatSumsCsv(3)}\nWhat is 4 + 1000?,`),
      ...flags,
    );
    expect(run).toMatchObject({ passed: 2, failed: 1, ungraded: 1 });

    const out = join(home, 'audit.json');
    const { audit, completed } = await runJson(
      'audit',
      createTempFile('b.csv', formatSumsCsv(100)),
      ...flags,
      '--sample-size',
      '30',
      '--out',
      out,
    );
    expect(completed).toBe(30);
    const rows = JSON.parse(readFileSync(out, 'utf8'));
    const sampled = rows.filter((row) => row.sampled);
    expect([rows.length, sampled.length]).toEqual([100, 30]);
    expect(audit.failureRate.rate).toBe(
      sampled.filter(({ prompt }) => getAddend(prompt) % 2 === 1).length / 30,
    );
    expect(rows.reduce((sum, { corrected }) => sum + corrected, 0) / 100).toBeCloseTo(
      audit.failureRate.rate,
      1,
    );

    await runJson('runs', 'remove', run.id.slice(0, 8));
    expect(await runJson('runs', 'list')).toMatchObject([{ kind: 'audit' }]);
  });
});
