import type { ChildProcess } from 'node:child_process';
import { availableParallelism, totalmem } from 'node:os';
import { TogmalError } from '../../shared/errors.ts';
import { forkEntry } from '../runtime/child-process.ts';
import type { EmbedRequest } from './embed.entry.ts';
import type { Embedding } from './embedder.ts';

/** Memory budget per worker. A worker uses about 250 MB, which leaves most memory to other processes. */
const MEMORY_BYTES_PER_WORKER = 1.5e9;
const IDLE_TIMEOUT_MS = 30_000;

interface EmbeddingWorker {
  child: ChildProcess;
  /** FIFO queue: replies arrive in request order. */
  pendingRequests: { resolve(embeddings: Embedding[]): void; reject(error: Error): void }[];
}

/**
 * A pool of child processes, one per core, each with a single-threaded model. This scales better than one
 * multi-threaded model, and ONNX Runtime is not safe in worker threads.
 */
export class EmbedderPool {
  readonly size = Math.max(
    1,
    Math.min(availableParallelism(), Math.floor(totalmem() / MEMORY_BYTES_PER_WORKER)),
  );
  #workers: EmbeddingWorker[] = [];
  #idleTimer: NodeJS.Timeout | undefined;

  get isRunning(): boolean {
    return this.#workers.length > 0;
  }

  async embed(request: EmbedRequest): Promise<Embedding[]> {
    clearTimeout(this.#idleTimer);
    while (this.#workers.length < this.size) this.#workers.push(this.#startWorker());
    const worker = this.#workers.reduce((leastLoaded, candidate) =>
      candidate.pendingRequests.length < leastLoaded.pendingRequests.length ? candidate : leastLoaded,
    );
    const embeddings = await new Promise<Embedding[]>((resolve, reject) => {
      worker.pendingRequests.push({ resolve, reject });
      worker.child.send(request);
    });
    if (this.#workers.every(({ pendingRequests }) => pendingRequests.length === 0)) {
      clearTimeout(this.#idleTimer);
      this.#idleTimer = setTimeout(() => this.close(), IDLE_TIMEOUT_MS).unref();
    }
    return embeddings;
  }

  close(): void {
    clearTimeout(this.#idleTimer);
    for (const { child } of this.#workers.splice(0)) child.kill('SIGKILL');
  }

  #startWorker(): EmbeddingWorker {
    const worker: EmbeddingWorker = { child: forkEntry('encoders/embed'), pendingRequests: [] };
    const handleExit = () => {
      this.#workers = this.#workers.filter((other) => other !== worker);
      const error = new TogmalError(
        'engine-stopped',
        'An embedding process stopped unexpectedly. Try again.',
      );
      for (const { reject } of worker.pendingRequests.splice(0)) reject(error);
    };
    worker.child.on('message', (embeddings: Embedding[]) =>
      worker.pendingRequests.shift()?.resolve(embeddings),
    );
    worker.child.on('exit', handleExit).on('error', handleExit);
    return worker;
  }
}
