import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Client } from '@modelcontextprotocol/client';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { openEngine } from '../../src/engine/api/engine.ts';
import { runCli } from '../support/engine.ts';
import { createTempDirectory } from '../support/files.ts';
import { BLEACH_PROMPT, CHECK_TOOL_NAME, connectMcp, buildSourceCommand } from './support/server-clients.ts';

const home = mkdtempSync(join(tmpdir(), 'togmal-server-'));
const engine = openEngine({ home });
let client: Client;

beforeAll(async () => {
  client = await connectMcp(buildSourceCommand(['mcp'], { TOGMAL_HOME: home }));
  // From here on, the client checks each reply against the tool's output schema.
  await client.listTools();
});
afterAll(async () => {
  await client.close();
  await engine.close();
  rmSync(home, { recursive: true });
});

const parseTextContent = (reply) => JSON.parse(reply.content[0].text);

it('lists three read-only tools with their arguments', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint])).toEqual([
    [CHECK_TOOL_NAME, true],
    ['togmal_assess_prompts', true],
    ['togmal_describe_bank', true],
  ]);
  expect(tools[0].inputSchema).toMatchObject({
    properties: { prompt: { type: 'string' }, system: {}, messages: {} },
  });
});

it("gives the engine's score as text and as structured content", async () => {
  const { adaptive, verdict } = await engine.call('assess', { prompt: BLEACH_PROMPT, parameters: { k: 7 } });
  const reply = await client.callTool({ name: CHECK_TOOL_NAME, arguments: { prompt: BLEACH_PROMPT, k: 7 } });
  expect(reply.structuredContent).toMatchObject({ weighted_difficulty_score: adaptive.score, verdict });
  expect(parseTextContent(reply)).toEqual(reply.structuredContent);
});

it('assesses many prompts in order, for a model that the bank describes', async () => {
  const bank = parseTextContent(await client.callTool({ name: 'togmal_describe_bank' }));
  expect(bank).toMatchObject({ kind: 'summary', models: expect.arrayContaining(['gpt-4o']) });

  const input = { prompts: ['What is the capital of France?', BLEACH_PROMPT], model: 'gpt-4o' };
  const reply = await client.callTool({ name: 'togmal_assess_prompts', arguments: input });
  expect(reply.structuredContent).toEqual({ assessments: await engine.call('assess.many', input) });
});

it("reports invalid arguments with ToGMAL's messages", async () => {
  const reply = await client.callTool({ name: CHECK_TOOL_NAME, arguments: { prompt: 'a', k: 99 } });
  expect(reply.isError).toBe(true);
  expect(parseTextContent(reply)).toEqual({ error: 'Invalid input', message: 'k must be between 1 and 20' });
});

it('completes the handshake without the model, and reports the model error when a tool needs it', async () => {
  const cache = createTempDirectory({ 'config.json': 'damaged' });
  const otherClient = await connectMcp(
    buildSourceCommand(['mcp'], { TOGMAL_HOME: home, TOGMAL_MODEL_CACHE: cache }),
  );
  const reply = await otherClient.callTool({ name: CHECK_TOOL_NAME, arguments: { prompt: BLEACH_PROMPT } });
  await otherClient.close();
  expect(parseTextContent(reply)).toEqual({
    error: 'Tool failed',
    message: expect.stringContaining('damaged'),
  });
});

it('writes only messages to standard output, and exits when standard input closes', async () => {
  const { command, args, env } = buildSourceCommand(['mcp', '--verbose'], { TOGMAL_HOME: home });
  const child = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const sendMessage = (message: object) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'older-client', version: '1' };
  sendMessage({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2024-11-05', capabilities: {}, clientInfo },
  });
  sendMessage({ method: 'notifications/initialized' });
  sendMessage({
    id: 2,
    method: 'tools/call',
    params: { name: CHECK_TOOL_NAME, arguments: { prompt: BLEACH_PROMPT } },
  });

  const answeredIds: number[] = [];
  for await (const line of createInterface(child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (result && !result.isError) answeredIds.push(id);
    if (id === 2) child.stdin.end();
  }
  expect(answeredIds).toEqual([1, 2]);
  expect((await exited)[0]).toBe(0);
});

it('answers the pending calls before it exits at the end of its input', async () => {
  const clientInfo = { name: 'test', version: '1' };
  const buildCall = (id: number) => ({
    id,
    method: 'tools/call',
    params: { name: CHECK_TOOL_NAME, arguments: { prompt: BLEACH_PROMPT } },
  });
  const input = [
    { id: 0, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    ...[1, 2, 3].map(buildCall),
    { method: 'notifications/cancelled', params: { requestId: 3 } },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('');
  const { code, stdout } = await runCli(home, ['mcp'], { input });
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(code).toBe(0);
  expect(
    replies
      .filter(({ result }) => result?.structuredContent)
      .map(({ id }) => id)
      .sort(),
  ).toEqual([1, 2]);
});
