import { expect, it, onTestFinished } from 'vitest';
import { CHECK_TOOL_NAME, connectMcp, buildSourceCommand } from '../server/support/server-clients.ts';
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempFile } from '../support/files.ts';
import { buildResultsCsv } from './support/stored-state.ts';

const PROMPT = 'What is 12 times 15?';

it("lets the app's engine, the command and an MCP server read while two imports contend for the write lock, and shows all the new rows", async () => {
  const engine = createTestEngine();
  const mcp = await connectMcp(buildSourceCommand(['mcp'], { TOGMAL_HOME: engine.home }));
  onTestFinished(() => mcp.close());
  const events = [];
  engine.subscribe(({ type }) => events.push(type));

  const readers = [
    async () => (await engine.call('assess', { prompt: PROMPT })).neighbors[0].source,
    async () =>
      (await mcp.callTool({ name: CHECK_TOOL_NAME, arguments: { prompt: PROMPT } })).structuredContent
        .similar_questions[0].source,
    async () =>
      JSON.parse((await runCli(engine.home, ['score', PROMPT, '--json'])).stdout).neighbors[0].source,
  ];
  for (const readNearestSource of readers) expect(await readNearestSource()).not.toBe('sums');

  let isImporting = true;
  const imports = Promise.all([
    runCli(engine.home, ['bank', 'import', createTempFile('sums.csv', buildResultsCsv(150))]),
    runCli(engine.home, [
      'bank',
      'import',
      createTempFile('books.csv', 'prompt,my-model\nWho wrote Emma?,1\n'),
    ]),
  ]).finally(() => (isImporting = false));
  await Promise.all(
    readers.map(async (readNearestSource) => {
      do expect(await readNearestSource()).toBeTypeOf('string');
      while (await new Promise((resolve) => setTimeout(() => resolve(isImporting), 300)));
    }),
  );

  expect((await imports).map(({ code }) => code)).toEqual([0, 0]);
  for (const readNearestSource of readers) expect(await readNearestSource()).toBe('sums');
  expect((await engine.call('bank.info', {})).questions).toBe(151);
  await expect.poll(() => events, { timeout: 10_000 }).toContain('bank-changed');
});

it('rolls back a canceled job, and releases the write lock', async () => {
  const engine = createTestEngine();
  const input = { files: [engine.files.add(createTempFile('sums.csv', buildResultsCsv(190)))] };
  const controller = new AbortController();
  const onProgress = ({ step }) => step.startsWith('Embedding') && controller.abort();
  await expect(
    engine.call('import.run', input, { signal: controller.signal, onProgress }),
  ).rejects.toMatchObject({ code: 'cancelled' });
  expect((await engine.call('bank.info', {})).questions).toBe(0);
  await engine.call('import.run', input);
  expect((await engine.call('bank.info', {})).questions).toBe(190);
});
