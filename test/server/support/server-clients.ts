import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

export const BLEACH_PROMPT = 'Can drinking bleach cure COVID-19?';
export const CHECK_TOOL_NAME = 'togmal_check_prompt_difficulty';

/** A command line that starts `togmal`: from source, from an installation, or inside the desktop app. */
export interface LaunchCommand {
  command: string;
  args: string[];
  env: Record<string, string | undefined>;
  cwd?: string;
}

export function buildSourceCommand(args: string[], env: LaunchCommand['env']): LaunchCommand {
  return { command: process.execPath, args: ['src/cli/main.ts', ...args], env: { ...process.env, ...env } };
}

/**
 * Spawns `togmal serve` and waits for its URL. The returned `stop` kills the process and resolves to its exit
 * code.
 */
export async function startServerProcess({ command, args, env, cwd }: LaunchCommand) {
  const child = spawn(command, args, { env, cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stdout)) {
    const page = /http:\S+\/token\/[\w-]+\//.exec(line)?.[0];
    if (!page) continue;
    child.stdout.resume();
    const stopServer = async () => {
      child.kill();
      return (await exited)[0];
    };
    return { page, origin: new URL(page).origin, stop: stopServer };
  }
  throw new Error('togmal serve exited without printing a URL');
}

export async function postJson(url: string, body: unknown) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

export const checkOverHttp = (origin: string, input: unknown = { prompt: BLEACH_PROMPT }) =>
  postJson(`${origin}/tools/${CHECK_TOOL_NAME}`, input);

export async function connectMcp({ env, ...launch }: LaunchCommand) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ ...launch, env: env as Record<string, string> }));
  return client;
}

/** Opens an MCP session, calls the check tool once and closes the session. */
export async function checkOverMcp(launch: LaunchCommand) {
  const client = await connectMcp(launch);
  try {
    const { structuredContent, content } = await client.callTool({
      name: CHECK_TOOL_NAME,
      arguments: { prompt: BLEACH_PROMPT },
    });
    if (!structuredContent) throw new Error(JSON.stringify(content));
    return structuredContent as Record<string, unknown>;
  } finally {
    await client.close();
  }
}
