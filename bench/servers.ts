import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Client as McpClient } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as HttpClient } from 'undici';
import { openEngine } from '../src/engine/api/engine.ts';
import { buildEnv, CLI_PATH } from './command.ts';
import { measureMilliseconds } from './measurements.ts';

/** A client of one running interface. `timePrompt` and `timeBatch` resolve to the latency in milliseconds. */
export interface BenchmarkClient {
  name: string;
  timePrompt(prompt: string): Promise<number>;
  timeBatch(prompts: string[]): Promise<number>;
  close(): Promise<unknown>;
}

const createToolClient = (
  name: string,
  callTool: (tool: string, input: Record<string, unknown>) => Promise<unknown>,
  close: BenchmarkClient['close'],
): BenchmarkClient => ({
  name,
  timePrompt: (prompt) => measureMilliseconds(() => callTool('togmal_check_prompt_difficulty', { prompt })),
  timeBatch: (prompts) => measureMilliseconds(() => callTool('togmal_assess_prompts', { prompts })),
  close,
});

/** Called in this process with no transport, as the Python baseline is. */
export function startEngine(home: string): BenchmarkClient {
  const engine = openEngine({ home });
  return {
    name: 'a function call',
    timePrompt: (prompt) => measureMilliseconds(() => engine.call('assess', { prompt })),
    timeBatch: (prompts) => measureMilliseconds(() => engine.call('assess.many', { prompts })),
    close: () => engine.close(),
  };
}

export async function startHttp(home: string, name = 'HTTP'): Promise<BenchmarkClient> {
  const child = spawn(process.execPath, [CLI_PATH, 'serve', '--port', '0'], {
    env: buildEnv(home),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = (await once(createInterface(child.stdout), 'line')) as [string];
  const client = new HttpClient(new URL(line.slice(line.indexOf('http:'))).origin);
  return createToolClient(
    name,
    async (tool, input) => {
      const headers = { 'content-type': 'application/json' };
      const { statusCode, body } = await client.request({
        method: 'POST',
        path: `/tools/${tool}`,
        headers,
        body: JSON.stringify(input),
      });
      if (statusCode !== 200) throw new Error(await body.text());
      return body.json();
    },
    () => Promise.all([client.close(), child.kill() && once(child, 'exit')]),
  );
}

export async function startMcp(home: string): Promise<BenchmarkClient> {
  const client = new McpClient({ name: 'bench', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI_PATH, 'mcp'], env: buildEnv(home) }),
  );
  return createToolClient(
    'MCP',
    async (name, input) => {
      const { isError, content } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(JSON.stringify(content));
    },
    () => client.close(),
  );
}
