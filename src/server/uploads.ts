import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import type { Engine } from '../engine/api/engine.ts';
import { createScratchDirectory, removeTemporaryPath, UPLOAD_DIRECTORY_PREFIX } from '../engine/api/paths.ts';
import { parseInput, TogmalError } from '../shared/errors.ts';

const MAX_UPLOAD_GIGABYTES = 4;

const isSafePathSegment = (segment: string) => !/^\.{0,2}$|[\\\0]/.test(segment);

const uploadLocationSchema = z.object({
  batch: z.uuid(),
  name: z
    .string()
    .max(1000)
    .refine(
      (name) => name.split('/').every(isSafePathSegment),
      'name must be the name of a file, not a path to one',
    ),
});

type Content = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

export function checkUploadSize(byteCount: number): void {
  if (byteCount > MAX_UPLOAD_GIGABYTES * 2 ** 30) {
    throw new TogmalError('too-large', `An upload may be at most ${MAX_UPLOAD_GIGABYTES} GB.`);
  }
}

async function* enforceSizeLimit(content: Content): AsyncIterable<Uint8Array> {
  let byteCount = 0;
  for await (const chunk of content) {
    checkUploadSize((byteCount += chunk.length));
    yield chunk;
  }
}

/** Stores uploaded files in this process's scratch directory, with one subdirectory per `batch`. */
export class UploadStore {
  readonly #scratchRoot: string;
  readonly #inputPaths = new Set<string>();
  readonly #unsubscribe: () => void;
  #directory: string | undefined;

  constructor(engine: Pick<Engine, 'paths' | 'subscribe' | 'waitUntilIdle'>) {
    this.#scratchRoot = engine.paths.scratch;
    // An uploaded file may hold the text that was just removed.
    this.#unsubscribe = engine.subscribe(({ type }) => {
      if (type === 'text-erased') void this.#removeInputs(engine.waitUntilIdle());
    });
  }

  resolvePath(location: unknown): string {
    const { batch, name } = parseInput(uploadLocationSchema, location);
    this.#directory ??= join(
      createScratchDirectory(this.#scratchRoot),
      UPLOAD_DIRECTORY_PREFIX + randomUUID(),
    );
    return join(this.#directory, batch, name);
  }

  /** Returns the path of the stored file. */
  async store(location: unknown, content: Content): Promise<string> {
    const path = this.resolvePath(location);
    await mkdir(dirname(path), { recursive: true });
    try {
      const file = createWriteStream(path);
      await pipeline(enforceSizeLimit(content), file);
      // An empty upload reserves the path of an export.
      if (file.bytesWritten > 0) this.#inputPaths.add(path);
    } catch (error) {
      await rm(path, { force: true });
      throw error;
    }
    return path;
  }

  /** Deletes the inputs uploaded so far, after `readersFinished` resolves. */
  async #removeInputs(readersFinished: Promise<void>): Promise<void> {
    const paths = [...this.#inputPaths];
    this.#inputPaths.clear();
    await readersFinished;
    paths.forEach(removeTemporaryPath);
  }

  clear(): void {
    this.#unsubscribe();
    if (this.#directory) removeTemporaryPath(this.#directory);
  }
}
