import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { _electron, type ElectronApplication } from '@playwright/test';
import { hasDisplay, SANDBOX_FLAGS, wrapWithXvfb } from './electron-binary.ts';

const APP_DIRECTORY = fileURLToPath(new URL('..', import.meta.url));

/** Launches the built desktop app under Playwright, with `TOGMAL_HOME` set to `home`. */
export const launchWindow = (home: string): Promise<ElectronApplication> =>
  _electron.launch({
    args: [...SANDBOX_FLAGS, APP_DIRECTORY],
    env: { ...(process.env as Record<string, string>), TOGMAL_HOME: home },
  });

/** If there is no display, reruns this script under Xvfb and exits with its status. */
export function ensureDisplay(): void {
  if (hasDisplay()) return;
  const [program, ...args] = wrapWithXvfb(process.argv);
  process.exit(spawnSync(program, args, { stdio: 'inherit' }).status ?? 1);
}
