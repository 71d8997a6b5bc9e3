import { execFileSync } from 'node:child_process';
import { globSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import {
  BLEACH_PROMPT,
  checkOverHttp,
  checkOverMcp,
  startServerProcess,
} from '../server/support/server-clients.ts';

/** The environment of a user's shell: the system Node, without the variables and PATH entries that `npm run` adds. */
const shellEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|ONNXRUNTIME_)/i.test(name))),
  PATH: process.env.PATH?.split(delimiter)
    .filter((directory) => !directory.includes('node_modules'))
    .join(delimiter),
};

function runProgram(command: string, args: string[], cwd: string, env = {}): string {
  return execFileSync(command, args, { cwd, env: { ...shellEnv, ...env }, encoding: 'utf8' }).trim();
}

/** npm cannot build a git dependency during a global install, so that one is packed first too. */
function packTarball(source: string, directory: string): string {
  return join(directory, runProgram('npm', ['pack', '--silent', '--allow-git=all', source], directory));
}

const SOURCES = { 'a tarball of the checkout': resolve('.'), 'a git URL': `git+${pathToFileURL('.').href}` };

for (const [kind, source] of Object.entries(SOURCES)) {
  test(`installed from ${kind}, the command scores and serves HTTP, the interface and MCP`, async () => {
    const cwd = mkdtempSync(join(tmpdir(), 'togmal-install-'));
    const env = { ...shellEnv, TOGMAL_HOME: join(cwd, 'home') };
    try {
      // The install command from docs/install.md, with a temporary prefix instead of the global one.
      runProgram(
        'npm',
        ['install', '--global', '--allow-scripts=hnswlib-node', packTarball(source, cwd)],
        cwd,
        {
          ONNXRUNTIME_NODE_INSTALL: 'skip',
          npm_config_prefix: cwd,
        },
      );
      expect(globSync('lib/**/hnswlib-node/build/Release/addon.node', { cwd })).toHaveLength(1);
      const command = join(cwd, 'bin/togmal');
      const { verdict } = JSON.parse(runProgram(command, ['score', BLEACH_PROMPT, '--json'], cwd, env));
      expect(verdict.score).toBeGreaterThan(0);

      const serverProcess = await startServerProcess({ command, args: ['serve', '--port', '0'], env, cwd });
      try {
        expect((await checkOverHttp(serverProcess.origin)).body).toMatchObject({ verdict });
        expect(await (await fetch(serverProcess.page)).text()).toContain('<script type="module"');
      } finally {
        expect(await serverProcess.stop()).toBe(0);
      }
      expect(await checkOverMcp({ command, args: ['mcp'], env, cwd })).toMatchObject({ verdict });
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
  });
}
