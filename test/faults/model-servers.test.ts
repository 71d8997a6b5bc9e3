import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { CLI, runCli } from '../support/engine.ts';
import { createTempFile } from '../support/files.ts';
import { createStubEngine, STUB_MODEL } from '../support/measure.ts';
import {
  answerSum,
  formatEvent,
  formatSumsCsv,
  getAddend,
  sendStatus,
  startStubServer,
} from '../support/stub-server.ts';

const WAIT_OPTIONS = { timeout: 120_000 };
const writePartial = (response, callback?) =>
  void response.write(formatEvent({ content: 'It is 7' }), callback);

describe('a fault gives an ungraded response with its cause', () => {
  it.each([
    ['silent', () => undefined, /sent no text for 1.5 s/],
    ['stalled', (response) => writePartial(response), /sent no text for 1.5 s/],
    [
      'only sending keep-alives',
      (response) => {
        const timer = setInterval(() => response.write(': ping\n\n'), 50);
        response.on('close', () => clearInterval(timer));
      },
      /sent no text/,
    ],
    ['cut off', (response) => writePartial(response, () => response.destroy()), /closed the connection/],
    ['ended early', (response) => void response.end(formatEvent({ content: 'It is 7' })), /cut off/],
    [
      'truncated',
      (response) => void response.end(formatEvent({ content: 'It is 7' }, 'length')),
      /token limit/,
    ],
    [
      'only reasoning',
      (response) => void response.end(formatEvent({ reasoning_content: '7' }, 'stop')),
      /empty/,
    ],
    ['malformed', (response) => void response.end('data: {"choices\n\n'), /malformed/],
    [
      'failing in the stream',
      (response) => void response.end('data: {"error":{"message":"Out of memory"}}\n\n'),
      /Out of memory/,
    ],
    ['refusing the prompt', (response) => sendStatus(response, 400, 'Too long'), /HTTP 400: Too long/],
    ['failing', (response) => sendStatus(response, 500), /HTTP 500/],
    [
      'loading for too long',
      (response) => sendStatus(response, 503, 'Loading model'),
      /loading or rate-limited.*Loading model/,
    ],
    [
      'rate-limited for an hour',
      (response) => sendStatus(response, 429, 'Slow down', { 'retry-after': '3600' }),
      /rate-limited/,
    ],
  ])('when the server is %s', async (_, fail, reason) => {
    const { tryPrompt } = await createStubEngine((chat, response) =>
      chat.model === 'stub' ? fail(response) : answerSum(chat),
    );
    const { responses } = await tryPrompt({
      timeoutSeconds: 1.5,
      models: [STUB_MODEL, { ...STUB_MODEL, model: 'sound' }],
    });
    expect(responses).toMatchObject([
      { grade: 'ungraded', reason: expect.stringMatching(reason) },
      { grade: 'pass' },
    ]);
  });

  it('when Ollama is cut off', async () => {
    const { tryPrompt } = await createStubEngine(
      (_, response) => void response.write('{"message":{"content":"It is 7"}}\n', () => response.destroy()),
      { ollamaModels: [{ name: 'stub' }] },
    );
    expect((await tryPrompt()).responses).toMatchObject([
      { grade: 'ungraded', text: 'It is 7', error: expect.stringMatching(/closed|cut off/) },
    ]);
  });

  it('when the server is down', async () => {
    const { stub, tryPrompt } = await createStubEngine(answerSum);
    stub.stop();
    expect((await tryPrompt()).responses[0].reason).toMatch(
      /Endpoint "local" at .* cannot be reached .*Check that it is running/,
    );
  });
});

it('waits for a loading server, and for as long as a rate limit asks', async () => {
  const times = [];
  const { tryPrompt } = await createStubEngine((chat, response) => {
    if (times.push(performance.now()) === 1) return sendStatus(response, 503);
    return times.length === 2
      ? sendStatus(response, 429, 'Slow down', { 'retry-after': '1' })
      : answerSum(chat);
  });
  expect((await tryPrompt()).responses).toMatchObject([{ grade: 'pass' }]);
  expect(times[2] - times[1]).toBeGreaterThan(990);
});

it.each([
  ['OpenAI', undefined, formatEvent({ content: 'São 1001' }, 'stop')],
  ['Ollama', [{ name: 'stub' }], '{"message":{"content":"São 1001"},"done":true}\n'],
])('reads an %s stream that arrives one byte at a time', async (_, ollamaModels, stream) => {
  const { tryPrompt } = await createStubEngine(
    async (_chat, response) => {
      for (const byte of Buffer.from(stream)) await sleep(1, response.write(Buffer.of(byte)));
      response.end();
    },
    { ollamaModels },
  );
  expect((await tryPrompt()).responses).toMatchObject([{ grade: 'pass', text: 'São 1001' }]);
});

it('reads a server that does not stream', async () => {
  const { tryPrompt } = await createStubEngine((_, response) => {
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ choices: [{ message: { content: '<think>7</think>1001' } }] }));
  });
  expect((await tryPrompt()).responses).toMatchObject([{ grade: 'pass', text: '1001', reasoning: '7' }]);
});

it('closes the connection when a try is cancelled', async () => {
  const controller = new AbortController();
  let closed;
  const { tryPrompt } = await createStubEngine((_, response) => {
    closed = once(response, 'close');
    controller.abort();
  });
  await expect(tryPrompt({}, { signal: controller.signal })).rejects.toMatchObject({ code: 'cancelled' });
  await closed;
});

describe('a run', () => {
  it('keeps what finished when the server goes down, and asks only for the rest and the failed', async () => {
    const { engine, stub, createRun } = await createStubEngine((chat, response) => {
      if (getAddend(chat.prompt) === 1) return sendStatus(response, 400);
      return getAddend(chat.prompt) === 3 ? stub.stop() : answerSum(chat);
    });
    const { id } = await createRun(formatSumsCsv(5));
    await expect(engine.call('measure.start', { id })).rejects.toThrow(/cannot be reached.*can be resumed/);
    expect(await engine.call('measure.get', { id })).toMatchObject({
      status: 'stopped',
      passed: 2,
      failed: 0,
      errors: 1,
    });
    const restarted = await startStubServer(answerSum, { port: stub.port });
    expect(await engine.call('measure.start', { id })).toMatchObject({
      status: 'finished',
      passed: 5,
      errors: 0,
    });
    expect(restarted.chats.map(({ prompt }) => getAddend(prompt))).toEqual([1, 3, 4]);
  });

  it('stops a model whose every request fails, and finishes the others', async () => {
    const { engine, createRun } = await createStubEngine((chat, response) =>
      chat.model === 'stub' ? sendStatus(response, 400) : answerSum(chat),
    );
    const { id } = await createRun(formatSumsCsv(30), {
      models: [STUB_MODEL, { ...STUB_MODEL, model: 'sound' }],
    });
    await expect(engine.call('measure.start', { id })).rejects.toThrow('20 requests in a row to stub failed');
    expect(await engine.call('measure.get', { id })).toMatchObject({ passed: 30, failed: 0, errors: 20 });
  });

  it('runs in one process at a time, and can be cancelled from another', async () => {
    const { engine, stub, createRun } = await createStubEngine((chat) =>
      getAddend(chat.prompt) < 2 ? answerSum(chat) : undefined,
    );
    const { id } = await createRun(formatSumsCsv(4));
    const statuses = [];
    const outcome = engine
      .call('measure.start', { id }, { onProgress: (status) => statuses.push(status) })
      .catch((error) => error);
    await vi.waitFor(() => expect(stub.chats).toHaveLength(3), WAIT_OPTIONS);
    expect((await engine.call('measure.get', { id })).status).toBe('running');
    await expect(engine.call('measure.start', { id })).rejects.toMatchObject({ code: 'busy' });
    await engine.call('measure.cancel', { id });
    expect(await outcome).toMatchObject({ code: 'cancelled' });
    expect(await engine.call('measure.get', { id })).toMatchObject({
      status: 'stopped',
      passed: 2,
      completed: 2,
    });
    expect(statuses).toContainEqual(expect.objectContaining({ step: 'Asking the models', total: 4 }));
  });

  it('resumes after a kill, and repeats no answered request', async () => {
    let isHanging = true;
    const { engine, stub } = await createStubEngine((chat) =>
      isHanging && getAddend(chat.prompt) === 5 ? undefined : answerSum(chat),
    );
    const args = [
      'run',
      createTempFile('sums.csv', formatSumsCsv(8)),
      '--endpoint',
      'local',
      '--model',
      'stub',
      '--json',
    ];
    const child = spawn(process.execPath, [CLI, ...args], {
      env: { ...process.env, TOGMAL_HOME: engine.home },
      stdio: 'ignore',
    });
    await vi.waitFor(() => expect(stub.chats).toHaveLength(6), WAIT_OPTIONS);
    child.kill('SIGKILL');
    await vi.waitFor(
      async () =>
        expect(await engine.call('measure.list', {})).toMatchObject([{ status: 'stopped', passed: 5 }]),
      WAIT_OPTIONS,
    );
    isHanging = false;
    const { stdout, stderr } = await runCli(engine.home, args);
    expect(stderr).toContain('Resuming, with 5 of 8');
    expect(JSON.parse(stdout)).toMatchObject({ passed: 8, failed: 0, ungraded: 0 });
    expect(stub.chats.map(({ prompt }) => getAddend(prompt))).toEqual([0, 1, 2, 3, 4, 5, 5, 6, 7]);
  });
});
