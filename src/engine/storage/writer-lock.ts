import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import type { ReportProgress } from '../../shared/progress.ts';
import { getSystemErrorCode } from './errors.ts';

/**
 * Takes the exclusive lock at `path` and returns the function that releases it, or undefined if it is still held
 * after `timeoutMs`. The lock is an open transaction on an empty SQLite file, which the operating system releases
 * even if the process is killed.
 */
export function tryAcquireLock(path: string, timeoutMs: number): (() => void) | undefined {
  const lock = new Sqlite(path, { timeout: timeoutMs });
  try {
    lock.exec('BEGIN IMMEDIATE');
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (getSystemErrorCode(error) !== 'SQLITE_BUSY') throw error;
    return undefined;
  }
}

/** Waits for the bank's write lock and returns the function that releases it. */
export async function acquireWriteLock(bankPath: string, report: ReportProgress): Promise<() => void> {
  mkdirSync(dirname(bankPath), { recursive: true });
  for (;;) {
    const releaseLock = tryAcquireLock(`${bankPath}.lock`, 0);
    if (releaseLock) return releaseLock;
    report({ step: 'Waiting for another job to finish with the bank' });
    await setTimeout(200);
  }
}

/** Runs `callback` while holding the write lock of `bankPath`. The lock is not reentrant. */
export async function withWriteLock<Result>(
  bankPath: string,
  report: ReportProgress,
  callback: () => Promise<Result>,
): Promise<Result> {
  const release = await acquireWriteLock(bankPath, report);
  try {
    return await callback();
  } finally {
    release();
  }
}
