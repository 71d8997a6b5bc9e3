import { fromErrorData, TogmalError } from '../../../shared/errors.ts';
import type { JobStatus } from '../../../shared/progress.ts';
import type { CallOptions, EngineEvent } from '../../../shared/protocol.ts';
import { forkEntry } from '../child-process.ts';
import type { FileRegistry } from '../files.ts';
import type { EngineOptions } from '../paths.ts';
import { EtaEstimator } from './eta-estimator.ts';
import type { JobMessage, JobOutcome, JobRequest } from './messages.ts';

/** Limit on concurrent jobs. Each is a process, so a faulty client must not be able to start an unbounded number. */
const MAX_JOBS = 8;

interface RunningJob {
  status: JobStatus;
  cancel(): void;
  exited: Promise<unknown>;
  getResult(): Promise<unknown>;
}

export class JobRunner {
  readonly #options: EngineOptions;
  readonly #files: FileRegistry;
  readonly #emit: (event: EngineEvent) => void;
  readonly #running = new Map<number, RunningJob>();
  #lastId = 0;

  constructor(options: EngineOptions, files: FileRegistry, emit: (event: EngineEvent) => void) {
    this.#options = options;
    this.#files = files;
    this.#emit = emit;
  }

  get statuses(): JobStatus[] {
    return [...this.#running.values()].map((job) => job.status);
  }

  /** Runs the job `name` in a child process. Settles after that process has exited and its locks are released. */
  async run(
    name: string,
    title: string,
    input: unknown,
    { signal, onProgress }: CallOptions = {},
  ): Promise<unknown> {
    const cancellationError = new TogmalError('cancelled', `${title} was cancelled.`);
    if (signal?.aborted) throw cancellationError;
    if (this.#running.size >= MAX_JOBS) {
      throw new TogmalError(
        'busy',
        `${MAX_JOBS} jobs are running already. Wait for one to finish, or cancel it.`,
      );
    }
    const id = ++this.#lastId;
    const child = forkEntry('api/job');
    const etaEstimator = new EtaEstimator();
    let outcome: JobOutcome | undefined;
    let wasCancelled = false;

    const job: RunningJob = {
      status: { id, operation: name, title, step: 'Starting', secondsLeft: null },
      cancel() {
        wasCancelled = true;
        child.kill('SIGKILL');
      },
      exited: new Promise((resolve) => {
        child
          .on('close', (code, exitSignal) => resolve(exitSignal ?? `exit code ${code}`))
          .on('error', resolve);
      }),
      async getResult() {
        const exitReason = await job.exited;
        if (outcome?.type === 'result') return outcome.result;
        if (outcome) throw fromErrorData(outcome.error);
        if (wasCancelled) throw cancellationError;
        throw new TogmalError(
          'engine-stopped',
          `${title} stopped unexpectedly (${String(exitReason)}), possibly out of memory. No partial changes were saved; try again.`,
        );
      },
    };
    const emitStatus = () => {
      onProgress?.(job.status);
      this.#emit({ type: 'jobs', jobs: this.statuses });
    };
    child.on('message', (message: JobMessage) => {
      if (message.type === 'progress') {
        const { progress } = message;
        job.status = {
          id,
          operation: name,
          title,
          ...progress,
          secondsLeft: etaEstimator.estimateSecondsLeft(progress, performance.now()),
        };
        emitStatus();
      } else if (message.type === 'text-erased') {
        this.#emit(message);
      } else {
        outcome = message;
        child.kill('SIGKILL');
      }
    });
    child.send({ name, input, options: this.#options, files: this.#files.paths } satisfies JobRequest);
    signal?.addEventListener('abort', job.cancel);
    this.#running.set(id, job);
    emitStatus();

    await job.exited;
    signal?.removeEventListener('abort', job.cancel);
    this.#running.delete(id);
    this.#emit({ type: 'jobs', jobs: this.statuses });
    return job.getResult();
  }

  /** The result of the newest running job of `operation`, for a client that reconnected; null if none runs. */
  async join(operation: string, signal?: AbortSignal): Promise<unknown> {
    const job = [...this.#running.values()].findLast(({ status }) => status.operation === operation);
    if (!job) return null;
    signal?.addEventListener('abort', job.cancel);
    return job.getResult();
  }

  cancel(id: number): void {
    this.#running.get(id)?.cancel();
  }

  /** Waits for the running jobs. */
  async waitUntilIdle(): Promise<void> {
    await Promise.all([...this.#running.values()].map((job) => job.exited));
  }

  async close(): Promise<void> {
    for (const job of this.#running.values()) job.cancel();
    await this.waitUntilIdle();
  }
}
