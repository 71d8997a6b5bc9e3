// Temporary files that hold the user's text live in a directory named after the process that owns them, so that any
// process can delete them once the owner has been killed.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorCode } from './errors.ts';
import { createPrivateDirectory } from './permissions.ts';

export const getScratchDirectory = (root: string, pid = process.pid): string => join(root, String(pid));

export function createScratchDirectory(root: string, pid = process.pid): string {
  createPrivateDirectory(root);
  const directory = getScratchDirectory(root, pid);
  createPrivateDirectory(directory);
  return directory;
}

export function isProcessRunning(pid: number): boolean {
  try {
    // Signal 0 only tests for existence.
    return process.kill(pid, 0);
  } catch (error) {
    return getSystemErrorCode(error) === 'EPERM';
  }
}

/** The entries of `directory`; empty if it is missing or unreadable. */
export function listDirectory(directory: string): string[] {
  try {
    return readdirSync(directory);
  } catch {
    return [];
  }
}

/** Deletes `path` recursively. A failure, such as an open file on Windows, is left to the next sweep. */
export function removeTemporaryPath(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // See above.
  }
}

/** Deletes the scratch directories in `root` whose process has exited. */
export function sweepScratchDirectories(root: string): void {
  for (const name of listDirectory(root)) {
    if (/^[1-9]\d*$/.test(name) && !isProcessRunning(Number(name))) removeTemporaryPath(join(root, name));
  }
}
