import type { z } from 'zod';
import type { ReportProgress } from '../../shared/progress.ts';
import type { Context } from './context.ts';

/** A short operation that runs in the engine process, where it blocks all other calls while it computes. */
export interface InProcessOperation<Schema extends z.ZodType, Output> {
  input: Schema;
  run(context: Context, input: z.output<Schema>, signal?: AbortSignal): Output | Promise<Output>;
}

/**
 * A long operation that runs in a child process. Cancellation kills that process, so a job must write only in
 * transactions or by atomic rename. Import heavy modules inside `run`, because every command loads the operation
 * map.
 */
export interface JobOperation<Schema extends z.ZodType, Output> {
  /** Displayed while the job runs, e.g. "Fetching the public bank". */
  title: string;
  /** If true, the job holds the bank's write lock, so such jobs are serialized across all processes. */
  writesBank?: boolean;
  /** Unless true, a stale user fit is refitted before the job starts. */
  ignoresUserFit?: boolean;
  input: Schema;
  run(context: Context, input: z.output<Schema>, report: ReportProgress): Output | Promise<Output>;
}

export type Operation = InProcessOperation<z.ZodType, unknown> | JobOperation<z.ZodType, unknown>;

export const defineOperation = <Schema extends z.ZodType, Output>(
  definition: InProcessOperation<Schema, Output>,
) => definition;

export const defineJob = <Schema extends z.ZodType, Output>(definition: JobOperation<Schema, Output>) =>
  definition;
