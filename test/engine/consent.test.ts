import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { isLoopbackUrl } from '../../src/engine/llm/endpoint.ts';
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { findFilesContaining } from '../support/find-text.ts';
import { createStubEngine, STUB_MODEL } from '../support/measure.ts';
import { answerSum, formatSumsCsv, getAddend, sendStatus, startStubServer } from '../support/stub-server.ts';

const NEEDS_CONSENT = { code: 'needs-consent' };
const OLLAMA_MODELS = [{ name: 'stub:latest' }, { name: 'renamed:latest', remote_host: 'cloud' }];
const RUN_FLAGS = ['--endpoint', 'local', '--model', 'stub', '--json'];

/** The stub's own address in a form that counts as remote, so that a faulty check still reaches only the stub. */
const toRemoteUrl = ({ port }) => `http://[::ffff:127.0.0.1]:${port}`;

it.each([
  ['http://localhost:1', true],
  ['http://127.1', true],
  ['http://[::1]:1', true],
  ['http://127.0.0.1.example.test', false],
  ['http://localhost.example.test', false],
  ['http://127.0.0.1@example.test', false],
  ['http://192.0.2.1', false],
])('classifies the text %s', (url, isLoopback) => expect(isLoopbackUrl(url)).toBe(isLoopback));

describe('consent', () => {
  it('is needed for each remote endpoint, and does not carry over to another or to a new address', async () => {
    const { engine, stub } = await createStubEngine(answerSum);
    const url = toRemoteUrl(stub);
    await expect(engine.call('endpoints.add', { name: 'far', url })).rejects.toMatchObject(NEEDS_CONSENT);
    expect(await engine.call('endpoints.add', { name: 'far', url, allowRemote: true })).toMatchObject({
      isRemote: true,
    });
    await expect(engine.call('endpoints.add', { name: 'other', url })).rejects.toMatchObject(NEEDS_CONSENT);
    await expect(engine.call('endpoints.add', { name: 'far', url: `${url}/v2` })).rejects.toMatchObject(
      NEEDS_CONSENT,
    );
    expect(stub.paths).toEqual([]);
  });

  it.each(['renamed', 'RENAMED:latest', 'big:cloud', 'big:120b-cloud'])(
    'is needed for the Ollama cloud model %s, even at /v1',
    async (model) => {
      const { engine, stub, tryPrompt } = await createStubEngine(answerSum, { ollamaModels: OLLAMA_MODELS });
      const url = `${stub.url}/v1`;
      await engine.call('endpoints.add', { name: 'local', url });
      const cloudModel = { endpoint: 'local', model };
      await expect(tryPrompt({ models: [STUB_MODEL, cloudModel] })).rejects.toMatchObject(NEEDS_CONSENT);
      await expect(tryPrompt({ grader: 'judge', judge: cloudModel })).rejects.toMatchObject(NEEDS_CONSENT);
      expect(stub.chats).toEqual([]);
      await engine.call('endpoints.add', { name: 'local', url, allowRemote: true });
      expect(await tryPrompt({ models: [STUB_MODEL, cloudModel] })).toMatchObject({
        models: [{ isRemote: false }, { isRemote: true }],
        responses: [{ grade: 'pass' }, { grade: 'pass' }],
      });
    },
  );

  it('cannot be avoided by a spelling that Ollama does not list', async () => {
    const { engine, stub, tryPrompt } = await createStubEngine(answerSum, { ollamaModels: OLLAMA_MODELS });
    const { responses } = await tryPrompt({ models: [{ endpoint: 'local', model: 'library/renamed' }] });
    expect(responses[0].error).toContain('has no model');
    expect(stub.chats).toEqual([]);
    expect((await engine.call('endpoints.models', { name: 'local' })).models).toMatchObject([
      { isCloud: false },
      { isCloud: true, needsConsent: true },
    ]);
  });

  it('stops a run when it is withdrawn, and is not granted by a restore', async () => {
    const { engine, stub, createRun } = await createStubEngine(() => undefined, {
      ollamaModels: OLLAMA_MODELS,
    });
    await engine.call('endpoints.add', { name: 'local', url: stub.url, allowRemote: true });
    await engine.call('endpoints.add', { name: 'far', url: toRemoteUrl(stub), allowRemote: true });
    const { id } = await createRun(formatSumsCsv(2), { models: [{ endpoint: 'local', model: 'renamed' }] });
    const backup = join(createTempDirectory(), 'backup.zip');
    await engine.call('backup.save', { file: engine.files.add(backup) });

    const outcome = engine.call('measure.start', { id }).catch((error) => error);
    await vi.waitFor(() => expect(stub.chats).toHaveLength(1), { timeout: 120_000 });
    await engine.call('endpoints.add', { name: 'local', url: stub.url });
    expect((await outcome).message).toContain('its endpoint was changed');

    const restored = createTestEngine();
    await restored.call('backup.restore', { file: restored.files.add(backup) });
    expect(await restored.call('endpoints.list', {})).toMatchObject([
      { allowRemote: false },
      { needsConsent: true },
    ]);
    await expect(restored.call('measure.start', { id })).rejects.toMatchObject(NEEDS_CONSENT);
    await expect(restored.call('endpoints.models', { name: 'far' })).rejects.toMatchObject(NEEDS_CONSENT);
    await expect(
      restored.call('measure.try', { prompt: 'Hi.', models: [{ endpoint: 'far', model: 'stub' }] }),
    ).rejects.toMatchObject(NEEDS_CONSENT);
    expect(stub.chats).toHaveLength(1);
  });
});

it.each([302, 307, 308])('follows no %i redirect', async (status) => {
  const other = await startStubServer(answerSum);
  const { tryPrompt } = await createStubEngine((_, response) =>
    sendStatus(response, status, '', { location: `${other.url}/v1/chat/completions` }),
  );
  expect((await tryPrompt()).responses[0].error).toContain('a redirect, which is never followed');
  expect(other.paths).toEqual([]);
});

it('ignores every proxy variable', async () => {
  const proxy = await startStubServer(answerSum);
  let connectionCount = 0;
  proxy.server.on('connection', () => connectionCount++);
  const { engine } = await createStubEngine(answerSum);
  const names = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY'].flatMap((name) => [name, name.toLowerCase()]);
  const env = {
    ...Object.fromEntries(names.map((name) => [name, proxy.url])),
    NO_PROXY: '',
    no_proxy: '',
    NODE_USE_ENV_PROXY: '1',
  };
  const { stdout } = await runCli(
    engine.home,
    ['run', createTempFile('a.csv', formatSumsCsv(1)), ...RUN_FLAGS],
    { env },
  );
  expect([JSON.parse(stdout).passed, connectionCount]).toEqual([1, 0]);
});

describe('a key', () => {
  const key = 'sk-test-0123456789abcdef';

  it('is sent, and is never stored or printed, even when the server echoes it', async () => {
    const { engine, stub } = await createStubEngine(({ prompt, headers }, response) =>
      getAddend(prompt) === 0
        ? `You sent ${headers.authorization}`
        : sendStatus(response, getAddend(prompt) === 1 ? 400 : 401, `Bad key ${key}`),
    );
    await engine.call('endpoints.add', { name: 'local', url: stub.url, keyEnv: 'TEST_API_KEY' });
    await expect(engine.call('endpoints.models', { name: 'local' })).rejects.toThrow(
      'TEST_API_KEY, which is not set',
    );
    const args = ['run', createTempFile('a.csv', formatSumsCsv(3)), ...RUN_FLAGS, '--verbose'];
    const { code, stdout, stderr } = await runCli(engine.home, args, {
      env: { TEST_API_KEY: key, TOGMAL_DEBUG: '1' },
    });
    expect(stub.chats.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill(`Bearer ${key}`));
    expect(code).toBe(1);
    expect(stderr).toContain('HTTP 401: Bad key $TEST_API_KEY');
    expect(stdout + stderr).not.toContain(key);
    expect(findFilesContaining(engine.home, 'You sent Bearer $TEST_API_KEY')).not.toEqual([]);
    expect(findFilesContaining(engine.home, key)).toEqual([]);
  });

  it.each([
    { keyEnv: key },
    { url: `http://user:${key}@127.0.0.1:1` },
    { url: `http://127.0.0.1:1?key=${key}` },
  ])('is refused in %j, without being quoted', async (fields) => {
    const error = await createTestEngine()
      .call('endpoints.add', { name: 'a', url: 'http://127.0.0.1:1', ...fields })
      .catch((cause) => cause);
    expect(error.code).toBe('invalid-input');
    expect(error.message).not.toContain(key);
  });
});
