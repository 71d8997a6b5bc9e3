import { hash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { TogmalError } from '../../shared/errors.ts';
import { copyToFloat32Array, viewAsBuffer } from '../storage/bytes.ts';
import { openDatabase, type Database, type DatabaseFormat } from '../storage/database.ts';
import { translateStorageError } from '../storage/errors.ts';
import { createPrivateDirectory } from '../storage/permissions.ts';
import type { Embedding } from './embedder.ts';
import { ENCODER } from './encoder-spec.ts';

/** About 170 MB. The oldest entries are evicted first. */
const MAX_ENTRY_COUNT = 100_000;
const BUSY_TIMEOUT_MS = 2000;

const FORMAT: DatabaseFormat = {
  displayName: 'vector cache',
  applicationId: 0x54474d43,
  migrations: [
    `CREATE TABLE vectors (
      id INTEGER PRIMARY KEY,
      digest TEXT NOT NULL UNIQUE,
      truncated INTEGER NOT NULL,
      vector BLOB NOT NULL
    ) STRICT`,
  ],
};

const computeCacheKey = (text: string): string =>
  hash('sha256', `${ENCODER.id} ${ENCODER.preprocessingVersion} ${text}`, 'base64url').slice(0, 22);

function openConnection(path: string) {
  createPrivateDirectory(dirname(path));
  const db: Database = openDatabase(path, FORMAT);
  // Vectors lost in a power failure are recomputed, and `retainOnly` overwrites deleted ones with VACUUM.
  for (const pragma of ['synchronous = NORMAL', 'secure_delete = OFF', `busy_timeout = ${BUSY_TIMEOUT_MS}`])
    db.pragma(pragma);
  return {
    db,
    select: db.prepare<[string], { truncated: number; vector: Buffer }>(
      'SELECT truncated, vector FROM vectors WHERE digest = ?',
    ),
    insert: db.prepare('INSERT OR IGNORE INTO vectors (digest, truncated, vector) VALUES (?, ?, ?)'),
    evict: db.prepare('DELETE FROM vectors WHERE id <= (SELECT max(id) FROM vectors) - ?'),
  };
}

type Connection = ReturnType<typeof openConnection>;

/**
 * Persistent embeddings, keyed by a digest of the text, which is not stored. The file opens on first use. A
 * storage error is a cache miss, and never reaches the caller.
 */
export class VectorCache {
  readonly #path: string;
  readonly #maxEntryCount: number;
  #connection: Connection | undefined;
  #isDisabled = false;

  constructor(path: string, maxEntryCount = MAX_ENTRY_COUNT) {
    this.#path = path;
    this.#maxEntryCount = maxEntryCount;
  }

  get(text: string): Embedding | undefined {
    const row = this.#runQuery(({ select }) => select.get(computeCacheKey(text)));
    return row && { vector: copyToFloat32Array(row.vector), truncated: row.truncated === 1 };
  }

  add(texts: readonly string[], embeddings: readonly Embedding[]): void {
    this.#runQuery(({ db, insert, evict }) =>
      db.transaction(() => {
        embeddings.forEach(({ vector, truncated }, index) =>
          insert.run(computeCacheKey(texts[index]), Number(truncated), viewAsBuffer(vector)),
        );
        evict.run(this.#maxEntryCount);
      })(),
    );
  }

  /** Frees the entries of `texts` for reuse, without erasing them. */
  evict(texts: readonly string[]): void {
    this.#runQuery(({ db }) =>
      db
        .prepare('DELETE FROM vectors WHERE digest IN (SELECT value FROM json_each(?))')
        .run(JSON.stringify(texts.map(computeCacheKey))),
    );
  }

  /** Erases every entry from the disk, except those of the texts that `listRetainedTexts` returns. */
  retainOnly(listRetainedTexts: () => string[]): void {
    if (!existsSync(this.#path)) return;
    const isErased = this.#runQuery(({ db }) => {
      const { changes } = db
        .prepare('DELETE FROM vectors WHERE digest NOT IN (SELECT value FROM json_each(?))')
        .run(JSON.stringify(listRetainedTexts().map(computeCacheKey)));
      if (changes > 0 || db.pragma('freelist_count', { simple: true }) !== 0) db.exec('VACUUM');
      return db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
    });
    if (!isErased) this.#deleteFiles();
  }

  close(): void {
    this.#connection?.db.close();
    this.#connection = undefined;
  }

  #runQuery<Result>(query: (connection: Connection) => Result): Result | undefined {
    if (this.#isDisabled) return undefined;
    try {
      return query((this.#connection ??= openConnection(this.#path)));
    } catch (cause) {
      const error = translateStorageError(cause, this.#path);
      const code = error instanceof TogmalError ? error.code : 'internal';
      if (code === 'busy') return undefined;
      this.#isDisabled = true;
      try {
        if (code === 'damaged' || code === 'bad-file') this.#deleteFiles();
      } catch {
        // The next process tries again.
      }
      return undefined;
    }
  }

  #deleteFiles(): void {
    this.close();
    for (const suffix of ['', '-wal', '-shm']) rmSync(this.#path + suffix, { force: true });
  }
}
