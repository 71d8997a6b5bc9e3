// `npm run test:e2e`: runs Playwright against the real Electron, under Xvfb if there is no display.
import { spawnSync } from 'node:child_process';
import { resolveElectronBinary, wrapWithXvfb } from './electron-binary.ts';

function exitWithError(message: string): never {
  console.error(message);
  process.exit(1);
}

if (!resolveElectronBinary()) {
  exitWithError(
    "Electron's binary could not be downloaded. Set ELECTRON_OVERRIDE_DIST_PATH to a directory that contains it.",
  );
}

const playwrightCommand = [
  process.execPath,
  'node_modules/@playwright/test/cli.js',
  'test',
  ...process.argv.slice(2),
];
const [program, ...args] = wrapWithXvfb(playwrightCommand);

const { status, error } = spawnSync(program, args, { stdio: 'inherit' });
if (error) exitWithError('There is no display, and xvfb-run could not be started. Install the xvfb package.');
process.exitCode = status ?? 1;
