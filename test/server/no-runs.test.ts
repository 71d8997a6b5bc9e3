import { expect, it, onTestFinished } from 'vitest';
import { createStubEngine, STUB_MODEL } from '../support/measure.ts';
import { answerSum } from '../support/stub-server.ts';
import { buildSourceCommand, connectMcp, postJson, startServerProcess } from './support/server-clients.ts';

it('lets no HTTP or MCP tool reach a model server', async () => {
  const { engine, stub } = await createStubEngine(answerSum);
  const env = { TOGMAL_HOME: engine.home };
  const [server, client] = await Promise.all([
    startServerProcess(buildSourceCommand(['serve', '--port', '0'], env)),
    connectMcp(buildSourceCommand(['mcp'], env)),
  ]);
  onTestFinished(async () => void (await Promise.all([server.stop(), client.close()])));

  const prompt = 'What is 1 + 1000?';
  const inputs = [
    { prompt },
    { prompts: [prompt] },
    { prompt, ...STUB_MODEL },
    { prompt, models: [STUB_MODEL] },
  ];
  const toolNames = (await client.listTools()).tools.map(({ name }) => name);
  expect(toolNames.length).toBeGreaterThan(0);
  const operationNames = [
    'measure.try',
    'measure.createRun',
    'measure.start',
    'endpoints.add',
    'endpoints.models',
  ];
  for (const name of [...toolNames, ...operationNames]) {
    for (const input of inputs) {
      const { status } = await postJson(`${server.origin}/tools/${name}`, input);
      const result = await client.callTool({ name, arguments: input }).catch(() => ({ isError: true }));
      if (operationNames.includes(name)) expect([status, result.isError]).toEqual([404, true]);
    }
  }
  expect(stub.paths).toEqual([]);
  expect(await engine.call('measure.list', {})).toEqual([]);
});
