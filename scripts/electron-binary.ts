import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

/** Chromium refuses to start its sandbox as root. */
export const SANDBOX_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** Electron's executable, which its package downloads on first use; null when that fails. */
export function resolveElectronBinary(): string | null {
  // Run in a child process, because a failed download prints a stack trace.
  const { stdout } = spawnSync(process.execPath, ['--print', 'require("electron")'], {
    encoding: 'utf8',
    timeout: DOWNLOAD_TIMEOUT_MS,
  });
  const path = stdout.trim().split(/\r?\n/).at(-1);
  return path && existsSync(path) ? path : null;
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Prefixes `command` with xvfb-run if there is no display; otherwise returns it unchanged. */
export function wrapWithXvfb(command: string[]): string[] {
  return hasDisplay()
    ? command
    : ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24', ...command];
}
