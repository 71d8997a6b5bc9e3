import type { ReportProgress } from '../../shared/progress.ts';
import { runInTransaction, type Database } from '../storage/database.ts';
import { withWriteLock } from '../storage/writer-lock.ts';

/** Runs `write` in one transaction under the write lock, for a job that does not hold the lock throughout. */
export const commitWithLock = (
  bank: Database,
  report: ReportProgress,
  write: () => void | Promise<void>,
): Promise<void> => withWriteLock(bank.name, report, () => runInTransaction(bank, async () => write()));
