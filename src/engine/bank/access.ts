import type { JobRunner } from '../runtime/jobs/runner.ts';
import type { CacheDirectory } from '../storage/cache-directory.ts';
import type { Database } from '../storage/database.ts';

/** The bank's database, and the directory of files derived from it. */
export interface BankAccess {
  readonly bank: Database;
  readonly cache: CacheDirectory;
  /** Rebuilds a missing index in the background. Null inside a job. */
  readonly jobs: JobRunner | null;
}
