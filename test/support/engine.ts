import { execFile } from 'node:child_process';
import { expect, onTestFinished } from 'vitest';
import { openEngine } from '../../src/engine/api/engine.ts';
import { createTempDirectory } from './files.ts';

export const CLI = new URL('../../src/cli/main.ts', import.meta.url).pathname;

/** Opens an engine on `home` (default: an empty temporary directory) and closes it when the test finishes. */
export function createTestEngine(home = createTempDirectory()) {
  const engine = openEngine({ home });
  onTestFinished(() => engine.close());
  return Object.assign(engine, { home });
}

/** Runs the CLI from source with `TOGMAL_HOME` set to `home` and `input` on stdin. */
export function runCli(home: string, args: string[], { input = '', env = {} } = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { ...process.env, TOGMAL_HOME: home, ...env }, maxBuffer: 1 << 28 };
    const child = execFile(process.execPath, [CLI, ...args], options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode ?? -1, stdout, stderr }),
    );
    child.stdin?.end(input);
  });
}

/** Runs the CLI with `--json`, asserts exit code 0 and returns the parsed output. */
export async function runCliJson(home: string, ...args: string[]) {
  const { code, stdout, stderr } = await runCli(home, [...args, '--json']);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}
