// A run is "running" while a process holds its lock, which the operating system releases if that process is killed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tryAcquireLock } from '../../storage/writer-lock.ts';

/** Outlasts the moment for which `isRunActive` holds the lock in another process. */
const ACQUIRE_TIMEOUT_MS = 1000;

/** A restored run's id is not trusted as a file name. */
const getLockPath = (home: string, runId: string) =>
  join(home, 'locks', `${createHash('sha256').update(runId).digest('hex').slice(0, 32)}.lock`);

/** Returns the function that releases the lock, or undefined if another process is running the run. */
export function acquireRunLock(home: string, runId: string): (() => void) | undefined {
  const path = getLockPath(home, runId);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return tryAcquireLock(path, ACQUIRE_TIMEOUT_MS);
}

export function isRunActive(home: string, runId: string): boolean {
  const path = getLockPath(home, runId);
  if (!existsSync(path)) return false;
  const release = tryAcquireLock(path, 0);
  release?.();
  return release === undefined;
}

export function removeRunLock(home: string, runId: string): void {
  if (!isRunActive(home, runId)) rmSync(getLockPath(home, runId), { force: true });
}
