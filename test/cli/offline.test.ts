import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { resolvePaths } from '../../src/engine/runtime/paths.ts';
import { CLI } from '../support/engine.ts';
import { createTempDirectory } from '../support/files.ts';

// Trace system calls, because native libraries can open sockets without going through Node.
const STRACE_FLAGS = ['--follow-forks', '--seccomp-bpf', '--trace=connect,sendto,sendmsg,sendmmsg'];
const canTrace = spawnSync('strace', [...STRACE_FLAGS, 'true']).status === 0;

/**
 * Runs the CLI and its child processes under strace, in `directory`, with `HOME` set to the empty directory
 * `userHome`.
 */
async function traceCli(directory: string, userHome: string, args: string[]) {
  const logPath = join(directory, 'calls.log');
  const env = {
    PATH: process.env.PATH,
    HOME: userHome,
    TOGMAL_HOME: join(directory, 'home'),
    TOGMAL_MODEL_CACHE: resolvePaths({}).modelCache,
  };
  const [code] = await once(
    execFile('strace', [...STRACE_FLAGS, `--output=${logPath}`, process.execPath, CLI, ...args], {
      cwd: directory,
      env,
    }),
    'close',
  );
  return {
    code,
    networkCalls: readFileSync(logPath, 'utf8')
      .split('\n')
      .filter((call) => call.includes('AF_INET')),
  };
}

describe.runIf(canTrace)('with the model present', () => {
  it('scoring, importing, running a suite and backing up make no network calls, and write no device id', async () => {
    const directory = createTempDirectory({
      'results.csv': 'prompt,gpt-4o\nName a river in Peru.,1\nFactor 8051.,0\n',
    });
    const userHome = createTempDirectory();
    for (const command of [
      'score Hello',
      'bank import results.csv',
      'score --file results.csv',
      'suite results.csv',
      'backup copy.zip',
    ]) {
      expect({ command, ...(await traceCli(directory, userHome, command.split(' '))) }).toEqual({
        command,
        code: 0,
        networkCalls: [],
      });
    }
    // ONNX Runtime's telemetry sends only after several seconds, but writes its device id immediately.
    expect(readdirSync(userHome)).toEqual([]);
  });

  it('a download that the user asks for does show in the same trace', async () => {
    const mirror = createServer((_request, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
    onTestFinished(() => void mirror.close());
    await once(mirror, 'listening');
    const { port } = mirror.address() as AddressInfo;
    const { networkCalls } = await traceCli(createTempDirectory(), createTempDirectory(), [
      'bank',
      'fetch',
      '--mirror',
      `http://127.0.0.1:${port}`,
    ]);
    expect(networkCalls[0]).toContain(`htons(${port})`);
  });
});
