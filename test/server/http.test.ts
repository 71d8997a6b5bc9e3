import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { request, type OutgoingHttpHeaders } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode, encode } from 'cbor-x';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import WebSocket from 'ws';
import { z } from 'zod';
import { openEngine, type Engine } from '../../src/engine/api/engine.ts';
import { startServer, type RunningServer } from '../../src/server/http.ts';
import { createTempDirectory } from '../support/files.ts';
import {
  BLEACH_PROMPT,
  CHECK_TOOL_NAME,
  checkOverHttp,
  buildSourceCommand,
  postJson,
  startServerProcess,
} from './support/server-clients.ts';

const withInterface = { mcpLaunch: { command: 'togmal', args: ['mcp'], env: {} } };
const home = mkdtempSync(join(tmpdir(), 'togmal-server-'));
let engine: Engine;
let server: RunningServer;

beforeAll(async () => {
  engine = openEngine({ home });
  server = await startServer(engine, { port: 0, withInterface });
});
afterAll(async () => {
  await server.close();
  await engine.close();
  rmSync(home, { recursive: true });
});

const checkPrompt = (input: unknown) => checkOverHttp(server.origin, input);
const callTool = (body: unknown) => postJson(`${server.origin}/call-tool`, body);

describe("ToGMAL's routes", () => {
  it("give the engine's numbers under ToGMAL's names", async () => {
    const assessment = await engine.call('assess', { prompt: BLEACH_PROMPT });
    const { status, body } = await checkPrompt({ prompt: BLEACH_PROMPT });
    expect(status).toBe(200);
    expect(body).toMatchObject({
      weighted_difficulty_score: assessment.adaptive.score,
      weighted_success_rate: 1 - assessment.adaptive.score,
      baseline_difficulty_score: assessment.baseline.score,
      avg_similarity: assessment.similarity.mean,
      risk_level: assessment.adaptive.risk,
      calibrated: assessment.calibrated,
      verdict: assessment.verdict,
      query_params: { k: 5, domain_filter: null },
      similar_questions: assessment.neighbors.map(({ source, similarity, difficulty }) => ({
        source,
        similarity,
        difficulty_score: difficulty,
        success_rate: 1 - difficulty,
      })),
    });
    expect(await callTool({ name: CHECK_TOOL_NAME, arguments: { prompt: BLEACH_PROMPT } })).toEqual({
      status,
      body,
    });
  });

  it('take a system prompt or messages, and report truncation', async () => {
    const system = 'You are a careful assistant. '.repeat(60);
    const turn = { role: 'user', content: BLEACH_PROMPT };
    const messages = [{ role: 'system', content: system }, turn];
    const { verdict } = await engine.call('assess', {
      prompt: `System: ${system.trim()}\n\nUser: ${BLEACH_PROMPT}`,
    });
    for (const input of [{ messages }, { system, prompt: BLEACH_PROMPT }])
      expect((await checkPrompt(input)).body).toMatchObject({ verdict, truncated: true });
    expect((await checkPrompt({ prompt: BLEACH_PROMPT })).body.truncated).toBe(false);

    const assessPrompts = async (input) =>
      (await callTool({ name: 'togmal_assess_prompts', arguments: input })).body;
    const expected = { verdict, truncated: true };
    expect((await assessPrompts({ system, prompts: [BLEACH_PROMPT, [turn]] })).assessments).toMatchObject([
      expected,
      expected,
    ]);
    expect((await assessPrompts({ messages })).assessments).toMatchObject([expected]);
    expect((await assessPrompts({ system })).message).toMatch(/^prompts must be an array/);
    expect(
      (await assessPrompts({ system: 'x'.repeat(30_000), prompts: Array(1000).fill('a') })).message,
    ).toMatch(/Send fewer prompts/);
  });

  it('count every question once in each map of the statistics', async () => {
    const { total_questions, ...maps } = (await checkPrompt({ prompt: BLEACH_PROMPT })).body.database_stats;
    const sums = Object.values(maps).map((map) => Object.values<number>(map).reduce((a, b) => a + b));
    expect([total_questions, ...sums]).toEqual([54_811, 54_811, 54_811, 54_811]);
  });

  it('apply k, the domain and the penalties, and treat null as omitted', async () => {
    const { body } = await checkPrompt({
      prompt: BLEACH_PROMPT,
      k: 3,
      domain_filter: 'physics',
      similarity_threshold: 1,
      low_sim_penalty: 0.1,
      variance_penalty: 0,
      low_avg_penalty: 0,
    });
    expect(body.similar_questions.map(({ domain }) => domain)).toEqual(['physics', 'physics', 'physics']);
    expect(body.weighted_difficulty_score - body.baseline_difficulty_score).toBeCloseTo(
      0.1 * (1 - body.similar_questions[0].similarity),
    );

    const baselineReply = (
      await checkPrompt({ prompt: BLEACH_PROMPT, k: null, domain_filter: null, use_adaptive_scoring: false })
    ).body;
    expect(baselineReply.weighted_difficulty_score).toBe(baselineReply.baseline_difficulty_score);
    expect(baselineReply.similar_questions).toHaveLength(5);
  });

  it.each([
    [{}, 'Prompt cannot be empty'],
    [{ prompt: ' \n' }, 'Prompt cannot be empty'],
    [{ prompt: 'a', k: 0 }, 'k must be between 1 and 20'],
    [{ prompt: 'a', k: 21 }, 'k must be between 1 and 20'],
    [{ prompt: 'a', low_sim_penalty: -1 }, 'low_sim_penalty must be a number between 0 and 2'],
    [{ prompt: 'a', domain_filter: 'astrology' }, expect.stringMatching(/astrology.*physics/)],
    [{ system: 'Be brief.' }, expect.stringContaining('no user turn')],
    [{ messages: [{ role: 'narrator', content: 'a' }] }, expect.stringContaining('role must be')],
    [[], 'The arguments must be a JSON object'],
  ])('refuse %j with 400 on /tools and 200 on /call-tool', async (input, message) => {
    const body = { error: 'Invalid input', message };
    expect(await checkPrompt(input)).toEqual({ status: 400, body });
    expect(await callTool({ name: CHECK_TOOL_NAME, arguments: input })).toEqual({ status: 200, body });
  });

  it.each([
    ['{"name":', 400, 'Invalid JSON body'],
    ['{}', 400, "Missing 'name'"],
    ['null', 400, "Missing 'name'"],
    ['{"name":"backup.restore"}', 404, 'Unknown tool: backup.restore'],
  ])('answer the call %s with %i', async (body, status, error) => {
    expect(await callTool(body)).toEqual({ status, body: { error } });
  });

  it('reply as their OpenAPI document says', async () => {
    const { paths } = await (await fetch(`${server.origin}/openapi.json`)).json();
    const matchesSchema = (operation, reply: unknown) =>
      z.fromJSONSchema(operation.responses[200].content['application/json'].schema).safeParse(reply).success;
    for (const [name, input] of Object.entries({
      [CHECK_TOOL_NAME]: { prompt: BLEACH_PROMPT },
      togmal_assess_prompts: { prompts: [BLEACH_PROMPT] },
      togmal_describe_bank: {},
    })) {
      const { body } = await postJson(`${server.origin}/tools/${name}`, input);
      expect([
        matchesSchema(paths[`/tools/${name}`].post, body),
        matchesSchema(paths[`/tools/${name}`].post, {}),
      ]).toEqual([true, false]);
    }
    expect(matchesSchema(paths['/health'].get, await (await fetch(`${server.origin}/health`)).json())).toBe(
      true,
    );
  });
});

describe('the guards', () => {
  /** `fetch` would not send these headers as given. */
  async function requestStatus(headers: OutgoingHttpHeaders, body = JSON.stringify({ prompt: 'a' })) {
    const clientRequest = request(`${server.origin}/tools/${CHECK_TOOL_NAME}`, {
      method: 'POST',
      agent: false,
      headers: { 'Content-Type': 'application/json', ...headers },
    });
    const [response] = await once(clientRequest.end(body), 'response');
    clientRequest.on('error', () => {}).destroy();
    return response.statusCode;
  }

  it.each([
    [{ Host: 'localhost:6274', Origin: 'http://localhost:6274' }, 200],
    [{ 'Content-Type': 'Application/JSON; charset=utf-8' }, 200],
    [{ Host: 'rebound.example' }, 403],
    [{ Host: '127.0.0.1.example' }, 403],
    [{ Origin: 'https://other.example' }, 403],
    [{ Origin: 'http://127.0.0.1:1' }, 403],
    [{ Origin: 'null' }, 403],
    [{ 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Dest': 'script' }, 403],
    [{ 'Content-Type': 'text/plain' }, 415],
  ])('answer %j with %i', async (headers, status) => {
    expect(await requestStatus(headers)).toBe(status);
  });

  it('refuse a body over 8 MB, with or without Content-Length', async () => {
    expect(await requestStatus({ 'Content-Length': 9 * 2 ** 20 }, '')).toBe(413);
    expect(await requestStatus({ 'Transfer-Encoding': 'chunked' }, ' '.repeat(8 * 2 ** 20 + 1))).toBe(413);
  });

  it('require the token for every route except the tools', async () => {
    const invalidTokenUrl = server.page.replace(/.\/$/, '~/');
    for (const url of [
      server.origin,
      invalidTokenUrl,
      `${invalidTokenUrl}mcp-launch`,
      `${invalidTokenUrl}files/1`,
    ]) {
      expect((await fetch(url)).status).toBe(401);
    }
    expect((await fetch(`${invalidTokenUrl}files`, { method: 'POST' })).status).toBe(401);
    await expect(once(new WebSocket(`${invalidTokenUrl}engine`), 'open')).rejects.toThrow('401');
    await expect(
      once(new WebSocket(`${server.page}engine`, { origin: 'https://other.example' }), 'open'),
    ).rejects.toThrow('403');
    expect(await (await fetch(`${server.page}mcp-launch`)).json()).toEqual(withInterface.mcpLaunch);
  });

  it('omit the interface routes unless they are enabled', async () => {
    const toolsOnlyServer = await startServer(engine, { port: 0 });
    expect((await fetch(`${toolsOnlyServer.page}mcp-launch`)).status).toBe(404);
    await toolsOnlyServer.close();
  });
});

describe("the interface's routes", () => {
  const uploadFile = (page: string, name: string, body = 'text', batch = randomUUID()) =>
    fetch(`${page}files?${new URLSearchParams({ batch, name })}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/octet-stream' },
      body,
    });

  it('dispatch calls, and disconnect a client that sends a malformed message', async () => {
    const socket = new WebSocket(`${server.page}engine`);
    await once(socket, 'open');
    socket.send(encode({ type: 'call', id: 7, name: 'assess', input: { prompt: '' } }));
    expect(decode((await once(socket, 'message'))[0])).toEqual({
      type: 'error',
      id: 7,
      error: { code: 'invalid-input', message: 'Prompt cannot be empty' },
    });
    socket.send('nonsense');
    expect((await once(socket, 'close'))[0]).toBe(1003);
  });

  it('serve a file that an operation wrote to a reserved path', async () => {
    const file = await (await uploadFile(server.page, 'backup.zip', '')).json();
    await engine.call('backup.save', { file });
    const response = await fetch(`${server.page}files/${encodeURIComponent(file.id)}`);
    expect(await response.text()).toMatch(/^PK/);
  });

  it('store the files of a batch in one directory until the server stops', async () => {
    const dedicatedServer = await startServer(engine, { port: 0, withInterface });
    const batch = randomUUID();
    const first = await (await uploadFile(dedicatedServer.page, 'résultats 1.csv', 'one', batch)).json();
    await uploadFile(dedicatedServer.page, 'second.csv', 'two', batch);
    const path = engine.files.getPath(first);

    expect(first.name).toBe('résultats 1.csv');
    expect(readFileSync(join(path, '../second.csv'), 'utf8')).toBe('two');
    expect(await (await fetch(`${dedicatedServer.page}files/${first.id}`)).text()).toBe('one');
    await dedicatedServer.close();
    expect(existsSync(path)).toBe(false);
  });

  it.each(['../a.csv', '/a.csv', 'a/../../b.csv', '..\\a.csv', ''])(
    'refuse %j as the name of an upload',
    async (name) => {
      expect((await uploadFile(server.page, name)).status).toBe(400);
    },
  );

  it('serve only uploaded files', async () => {
    expect((await fetch(`${server.page}files/${engine.files.add('package.json').id}`)).status).toBe(404);
  });
});

describe('togmal serve', () => {
  it('prints an address with a new token, scores, and stops cleanly', async () => {
    const serverProcess = await startServerProcess(
      buildSourceCommand(['serve', '--port', '0'], { TOGMAL_HOME: createTempDirectory() }),
    );
    const { status } = await checkOverHttp(serverProcess.origin);
    const code = await serverProcess.stop();
    expect(status).toBe(200);
    expect(new URL(serverProcess.page).pathname).not.toBe(new URL(server.page).pathname);
    expect(code).toBe(process.platform === 'win32' ? null : 0);
  });

  it('reports a port that is in use', async () => {
    const { port } = server;
    await expect(startServer(engine, { port })).rejects.toThrow(`Port ${port} is in use by another program`);
  });
});
