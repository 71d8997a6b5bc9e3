import { parseInput, toErrorData } from '../../shared/errors.ts';
import type { Progress } from '../../shared/progress.ts';
import { isUserFitStale } from '../bank/snapshot.ts';
import { Context } from '../features/context.ts';
import { configureBackgroundProcess } from '../runtime/child-process.ts';
import type { JobMessage, JobOutcome, JobRequest } from '../runtime/jobs/messages.ts';
import { translateStorageError } from '../storage/errors.ts';
import { acquireWriteLock } from '../storage/writer-lock.ts';
import { eraseRemovedText } from './erase-removed-text.ts';
import { getOperationByName } from './operations.ts';

const PROGRESS_INTERVAL_MS = 100;
const ERASURE_TIMEOUT_MS = 3000;

let lastReport = { step: '', timeMs: 0 };

function sendToParent(message: JobMessage): void {
  // A job that blocks the event loop never receives `disconnect`, so a failed send also terminates it.
  process.send?.(
    message,
    undefined,
    undefined,
    (error: Error | null) => error && process.kill(process.pid, 'SIGKILL'),
  );
}

function reportProgress(progress: Progress): void {
  const timeMs = performance.now();
  if (progress.step === lastReport.step && timeMs - lastReport.timeMs < PROGRESS_INTERVAL_MS) return;
  lastReport = { step: progress.step, timeMs };
  sendToParent({ type: 'progress', progress });
}

async function executeJob({ name, input, options, files }: JobRequest): Promise<JobOutcome> {
  const context: Context = new Context(
    options,
    (event) => {
      if (event.type === 'text-erased') sendToParent(event);
      if (event.type !== 'model' || event.status.state !== 'downloading') return;
      reportProgress({
        step: 'Downloading the embedding model',
        done: event.status.done,
        total: event.status.total,
      });
    },
    files,
  );
  let releaseWriteLock: (() => void) | undefined;
  try {
    const definition = getOperationByName(name);
    if (!('title' in definition)) throw new Error(`${name} is not a job.`);
    if (!definition.ignoresUserFit && (await isUserFitStale(context)))
      await (await import('../training/refresh-user-fit.ts')).refreshUserFit(context, reportProgress);
    if (definition.writesBank) releaseWriteLock = await acquireWriteLock(context.paths.bank, reportProgress);
    return {
      type: 'result',
      result: await definition.run(context, parseInput(definition.input, input), reportProgress),
    };
  } catch (error) {
    if (process.env.TOGMAL_DEBUG) console.error(error);
    return { type: 'error', error: toErrorData(translateStorageError(error, context.paths.bank)) };
  } finally {
    eraseRemovedText(context, {
      includesBank: releaseWriteLock !== undefined,
      timeoutMs: ERASURE_TIMEOUT_MS,
    });
    await context.close();
    releaseWriteLock?.();
  }
}

configureBackgroundProcess();
// The listener stays registered, which keeps the process alive until the runner receives the outcome and kills it.
process.on('message', (request: JobRequest) => void executeJob(request).then(sendToParent));
