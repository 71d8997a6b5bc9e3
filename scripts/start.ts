// `npm start`: opens the desktop app, or else serves the same interface to a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, statSync } from 'node:fs';
import { resolveElectronBinary, hasDisplay, SANDBOX_FLAGS } from './electron-binary.ts';

/**
 * A nonzero exit within this time means that Electron never opened a window: a system library or its sandbox is
 * missing.
 */
const STARTUP_WINDOW_MS = 5000;

const getModifiedTime = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

async function buildIfStale(): Promise<void> {
  const builtAt = getModifiedTime('out/renderer/index.html');
  const inputs = globSync(['src/**', 'package*.json', 'electron.vite.config.ts']);
  if (inputs.every((file) => getModifiedTime(file) < builtAt)) return;
  console.error('Building the app…');
  const { build } = await import('electron-vite');
  await build({ logLevel: 'warn' });
}

/** Resolves to the exit code, which is 0 if the user stopped the program. */
async function runProgram(program: string, args: string[]): Promise<number> {
  const child = spawn(program, args, { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  return child.killed ? 0 : (code ?? 1);
}

function fallBackToServer(reason: string): Promise<number> {
  console.error(`${reason}, so the same interface is served for your browser instead.`);
  return runProgram(process.execPath, ['bin/togmal.js', 'serve', ...process.argv.slice(2)]);
}

async function startApp(): Promise<number> {
  await buildIfStale();
  if (!hasDisplay()) return fallBackToServer('There is no display');
  if (getModifiedTime('node_modules/electron/path.txt') === 0) console.error('Getting Electron…');
  const electron = resolveElectronBinary();
  if (!electron) return fallBackToServer("Electron's binary could not be downloaded");

  const startedAt = performance.now();
  const code = await runProgram(electron, [...SANDBOX_FLAGS, '.']);
  const hasStartupFailed = code !== 0 && performance.now() - startedAt < STARTUP_WINDOW_MS;
  return hasStartupFailed ? fallBackToServer('Electron could not open a window') : code;
}

process.exitCode = await startApp();
