import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { DIMENSIONS } from '../../core/datasets/corpus.ts';
import { getErrorMessage } from '../../shared/errors.ts';
import type { ModelStatus } from '../../shared/protocol.ts';
import { createSharedFloat32Array } from '../runtime/shared-arrays.ts';
import { loadEmbedder, MAX_TOKENS, type Embedder, type Embedding } from './embedder.ts';
import { ensureModelFiles } from './model-files.ts';
import { EmbedderPool } from './pool.ts';
import type { VectorCache } from './vector-cache.ts';

/** Fewer texts than this are embedded in-process in less time than the pool takes to start. */
const MIN_TEXTS_FOR_POOL = 200;
const CHUNK_SIZE = 16;
/** More threads do not speed up inference on one short text. */
const MAX_THREADS = 4;

/** The bank does not record whether a text was truncated. */
type StoredEmbedding = Pick<Embedding, 'vector'> & Partial<Embedding>;

/** Where batches look for a vector before they run the model. */
export interface VectorStores {
  cache: VectorCache;
  findBankVector(text: string): Float32Array | undefined;
}

/**
 * Embedding service. Locates or downloads the model on first use, and distributes large batches over a process
 * pool.
 */
export class Embeddings {
  status: ModelStatus = { state: 'loading' };
  readonly #cacheDirectory: string;
  readonly #onStatus: (status: ModelStatus) => void;
  readonly #stores: VectorStores | undefined;
  readonly #pool = new EmbedderPool();
  #directory: Promise<string> | undefined;
  #embedder: Promise<Embedder> | undefined;

  constructor(cacheDirectory: string, onStatus: (status: ModelStatus) => void, stores?: VectorStores) {
    this.#stores = stores;
    this.#cacheDirectory = cacheDirectory;
    this.#onStatus = onStatus;
  }

  /**
   * Returns the model directory, downloading missing files without loading the model. A failure is cached until
   * `retry`.
   */
  resolveDirectory(repair = false): Promise<string> {
    return (this.#directory ??= this.#trackFailure(
      ensureModelFiles(
        this.#cacheDirectory,
        (done, total) => this.#setStatus({ state: 'downloading', done, total }),
        repair,
      ),
    ));
  }

  load(): Promise<Embedder> {
    return (this.#embedder ??= this.resolveDirectory().then(async (directory) => {
      this.#setStatus({ state: 'loading' });
      const embedder = await this.#trackFailure(
        loadEmbedder(directory, Math.min(MAX_THREADS, availableParallelism())),
      );
      this.#setStatus({ state: 'ready' });
      return embedder;
    }));
  }

  /** Clears a cached failure and loads the model. With `repair`, corrupt files are downloaded again. */
  async retry(repair: boolean): Promise<void> {
    if (this.status.state === 'failed') {
      this.#directory = this.#embedder = undefined;
      this.#setStatus({ state: 'loading' });
    }
    await this.resolveDirectory(repair);
    await this.load();
  }

  /** Always runs the model, so an interactive score neither waits for the cache nor leaves a trace in it. */
  async embed(text: string): Promise<Embedding> {
    return (await this.load()).embed(text);
  }

  /**
   * Yields the embeddings of `texts` in order. Only texts with no stored vector reach the model, once each. If
   * `writesCache` is false, no new vector is stored.
   */
  async *embedEach(texts: readonly string[], writesCache = true): AsyncGenerator<Embedding> {
    if (texts.length === 1) {
      yield await this.embed(texts[0]);
      return;
    }
    let index = 0;
    for await (const { vector, truncated } of this.#embedBatch(texts, writesCache)) {
      const text = texts[index++];
      yield {
        vector,
        truncated: truncated ?? (text.length > MAX_TOKENS - 2 && (await this.load()).isTruncated(text)),
      };
    }
  }

  /** The embeddings of `texts`, as a row-major matrix in shared memory. */
  async embedAll(texts: readonly string[], onDone?: (done: number) => void): Promise<Float32Array> {
    const vectors = createSharedFloat32Array(texts.length * DIMENSIONS);
    let done = 0;
    for await (const { vector } of this.#embedBatch(texts)) {
      vectors.set(vector, done++ * DIMENSIONS);
      onDone?.(done);
    }
    return vectors;
  }

  /** The pool prefetches chunks while the caller consumes them. */
  async *#embedBatch(texts: readonly string[], writesCache = true): AsyncGenerator<StoredEmbedding> {
    const usesPool = this.#hasMissingTexts(texts, this.#pool.isRunning ? CHUNK_SIZE : MIN_TEXTS_FOR_POOL);
    const maxPendingCount = usesPool ? 4 * this.#pool.size : 1;
    const inFlight = new Map<string, Promise<StoredEmbedding>>();
    const pendingChunks: Promise<StoredEmbedding[]>[] = [];
    for (let nextIndex = 0; nextIndex < texts.length || pendingChunks.length > 0;) {
      for (; nextIndex < texts.length && pendingChunks.length < maxPendingCount; nextIndex += CHUNK_SIZE) {
        const chunk = this.#embedChunk(texts.slice(nextIndex, nextIndex + CHUNK_SIZE), inFlight, {
          usesPool,
          writesCache,
        });
        // Avoid unhandled rejections: the first failure is thrown below, and later chunks are never awaited.
        chunk.catch(() => undefined);
        pendingChunks.push(chunk);
      }
      yield* await pendingChunks.splice(0, 1)[0];
    }
  }

  /** `inFlight` holds the texts of earlier chunks that have not reached the cache. */
  #embedChunk(
    texts: string[],
    inFlight: Map<string, Promise<StoredEmbedding>>,
    { usesPool, writesCache }: { usesPool: boolean; writesCache: boolean },
  ): Promise<StoredEmbedding[]> {
    const stored = texts.map((text) => inFlight.get(text) ?? this.#findStored(text));
    const missingTexts = [...new Set(texts.filter((_, index) => !stored[index]))];
    const computed = this.#runModel(missingTexts, usesPool).then((embeddings) => {
      if (!writesCache) return embeddings;
      if (embeddings.length > 0) this.#stores?.cache.add(missingTexts, embeddings);
      for (const text of missingTexts) inFlight.delete(text);
      return embeddings;
    });
    const embeddings = texts.map(async (text, index) => {
      const missingEmbeddings = await computed;
      return stored[index] ?? missingEmbeddings[missingTexts.indexOf(text)];
    });
    for (const text of missingTexts) inFlight.set(text, embeddings[texts.indexOf(text)]);
    return Promise.all(embeddings);
  }

  async #runModel(texts: string[], usesPool: boolean): Promise<Embedding[]> {
    // A run of cache hits must not block the event loop.
    if (texts.length === 0) return setImmediate([]);
    if (usesPool) return this.#pool.embed({ directory: await this.resolveDirectory(), texts });
    const embeddings: Embedding[] = [];
    for (const text of texts) embeddings.push(await this.embed(text));
    return embeddings;
  }

  #findStored(text: string): StoredEmbedding | undefined {
    const cached = this.#stores?.cache.get(text);
    if (cached) return cached;
    const vector = this.#stores?.findBankVector(text);
    return vector && { vector };
  }

  /** Whether at least `minCount` distinct `texts` have no stored vector. */
  #hasMissingTexts(texts: readonly string[], minCount: number): boolean {
    const missingTexts = new Set<string>();
    return (
      texts.length >= minCount &&
      texts.some((text) => !this.#findStored(text) && missingTexts.add(text).size >= minCount)
    );
  }

  /** Stops the pool's processes to free memory. The pool restarts on demand. */
  closePool(): void {
    this.#pool.close();
  }

  #setStatus(status: ModelStatus): void {
    this.status = status;
    this.#onStatus(status);
  }

  async #trackFailure<Value>(promise: Promise<Value>): Promise<Value> {
    try {
      return await promise;
    } catch (error) {
      this.#setStatus({ state: 'failed', message: getErrorMessage(error) });
      throw error;
    }
  }
}
