import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { encodeCbor, decodeCbor } from './bytes.ts';
import { createPrivateDirectory } from './permissions.ts';
import { listDirectory, removeTemporaryPath } from './scratch.ts';

/**
 * A cache of reproducible files. Each is named `<name>.<revision>.<checksum>`, so a stale, partially written or
 * corrupt file is never read: it would crash a native reader.
 */
export class CacheDirectory {
  readonly directory: string;

  constructor(directory: string) {
    this.directory = directory;
  }

  /** Path of the file for `name` and `revision` whose checksum is valid, or null. */
  async find(name: string, revision: string): Promise<string | null> {
    for (const file of await this.#listFiles(`${name}.${revision}.`)) {
      const path = join(this.directory, file);
      // Another process may delete a file between listing and reading; treat that as a cache miss.
      if (file.endsWith(`.${await computeFileCrc32(path).catch(() => null)}`)) return path;
    }
    return null;
  }

  /** Calls `write` with a temporary path, renames the file atomically, and deletes the other revisions of `name`. */
  async put(
    name: string,
    revision: string,
    write: (path: string) => unknown,
    { keepsOtherRevisions = false } = {},
  ): Promise<void> {
    createPrivateDirectory(this.directory);
    const existingFiles = await this.#listFiles(keepsOtherRevisions ? `${name}.${revision}.` : `${name}.`);
    const temporaryPath = join(this.directory, `${name}.draft.${randomUUID()}`);
    try {
      await write(temporaryPath);
      const file = `${name}.${revision}.${await computeFileCrc32(temporaryPath)}`;
      await rename(temporaryPath, join(this.directory, file));
      const staleFiles = existingFiles.filter((other) => other !== file && !other.includes('.draft.'));
      await Promise.all(staleFiles.map((other) => rm(join(this.directory, other), { force: true })));
    } finally {
      await rm(temporaryPath, { force: true });
    }
  }

  /** The cached value, or undefined on a miss. */
  async read(name: string, revision: string): Promise<unknown> {
    const path = await this.find(name, revision);
    return path === null ? undefined : decodeCbor(await readFile(path));
  }

  /** The cached value; on a miss, calls `compute` and stores its result. */
  async getOrCompute<Value>(
    name: string,
    revision: string,
    compute: () => Value | Promise<Value>,
  ): Promise<Value> {
    const cached = await this.read(name, revision);
    if (cached !== undefined) return cached as Value;
    const value = await compute();
    await this.put(name, revision, (path) => writeFile(path, encodeCbor(value)));
    return value;
  }

  /** Deletes the files for which `shouldDelete` is true, drafts included. */
  purge(shouldDelete: (name: string, revision: string) => boolean): void {
    for (const file of listDirectory(this.directory)) {
      const [name, revision, checksum] = file.split('.') as [string, string, string?];
      if (checksum !== undefined && shouldDelete(name, revision))
        removeTemporaryPath(join(this.directory, file));
    }
  }

  async #listFiles(prefix: string): Promise<string[]> {
    const files = await readdir(this.directory).catch(() => []);
    return files.filter((file) => file.startsWith(prefix));
  }
}

async function computeFileCrc32(path: string): Promise<string> {
  let checksum = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
    checksum = crc32(chunk as Buffer, checksum);
  }
  return checksum.toString(16);
}
