import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import { resolveEntryPath } from '../../runtime/runtime-entry.ts';
import type { TASKS } from './tasks.ts';

type Tasks = typeof TASKS;

/** Runs a task on the next idle worker thread. Arrays in shared memory are not copied; all other arguments are. */
export type RunTask = <Name extends keyof Tasks>(
  name: Name,
  ...input: Parameters<Tasks[Name]>
) => Promise<ReturnType<Tasks[Name]>>;

/** Each thread allocates its own working arrays, so more threads cost memory for little speedup. */
const MAX_THREADS = 8;

/** Gives `work` a pool with one thread per core. The threads end with `work`. */
export async function withWorkerPool<Result>(
  callback: (runTask: RunTask) => Promise<Result>,
): Promise<Result> {
  const threadCount = Math.min(MAX_THREADS, availableParallelism());
  const pool = new Tinypool({
    filename: resolveEntryPath('training/workers/worker'),
    minThreads: threadCount,
    maxThreads: threadCount,
  });
  const runTask: RunTask = async (name, ...input) =>
    (await pool.run({ name, input })) as ReturnType<Tasks[typeof name]>;
  try {
    return await callback(runTask);
  } finally {
    await pool.destroy();
  }
}
