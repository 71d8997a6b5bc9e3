import { join } from 'node:path';
import type { EngineEvent } from '../../shared/protocol.ts';
import { BANK_FORMAT } from '../bank/schema.ts';
import { prepareVectorLookup } from '../bank/stale-vectors.ts';
import { Embeddings } from '../encoders/embeddings.ts';
import { VectorCache } from '../encoders/vector-cache.ts';
import { FileRegistry } from '../runtime/files.ts';
import { JobRunner } from '../runtime/jobs/runner.ts';
import { resolvePaths, type EngineOptions, type Paths } from '../runtime/paths.ts';
import { CacheDirectory } from '../storage/cache-directory.ts';
import { openDatabase, type Database } from '../storage/database.ts';
import { restrictToOwner } from '../storage/permissions.ts';
import { Workspace } from '../storage/workspace.ts';

/**
 * The dependencies of an operation. The engine process and each job process have their own instance. Databases
 * open lazily.
 */
export class Context {
  readonly paths: Paths;
  readonly mirror: string | undefined;
  readonly files: FileRegistry;
  readonly cache: CacheDirectory;
  readonly embeddings: Embeddings;
  readonly vectorCache: VectorCache;
  /** Null in a job process, which cannot start other jobs. */
  readonly jobs: JobRunner | null;
  readonly emit: (event: EngineEvent) => void;
  #bank: Database | undefined;
  #workspace: Workspace | undefined;
  #findBankVector: ReturnType<typeof prepareVectorLookup> | undefined;

  constructor(
    options: EngineOptions,
    emit: (event: EngineEvent) => void,
    jobFilePaths?: Map<string, string>,
  ) {
    this.paths = resolvePaths(options);
    this.mirror = options.mirror ?? (process.env.TOGMAL_MIRROR || undefined);
    this.files = new FileRegistry(this.paths, jobFilePaths);
    this.cache = new CacheDirectory(this.paths.bankCache);
    this.emit = emit;
    this.vectorCache = new VectorCache(join(this.paths.bankCache, 'vectors.sqlite'));
    this.embeddings = new Embeddings(this.paths.modelCache, (status) => emit({ type: 'model', status }), {
      cache: this.vectorCache,
      findBankVector: (text) => (this.#findBankVector ??= prepareVectorLookup(this.bank))(text),
    });
    const { home, bank } = this.paths;
    this.jobs = jobFilePaths ? null : new JobRunner({ home, bank, mirror: this.mirror }, this.files, emit);
  }

  get bank(): Database {
    if (this.#bank) return this.#bank;
    this.#bank = openDatabase(this.paths.bank, BANK_FORMAT);
    restrictToOwner(this.paths.home);
    return this.#bank;
  }

  get workspace(): Workspace {
    if (this.#workspace) return this.#workspace;
    this.#workspace = new Workspace(this.paths.workspace, (collection) =>
      this.emit({ type: 'workspace-changed', collection }),
    );
    restrictToOwner(this.paths.home);
    return this.#workspace;
  }

  /** The databases that are already open. Reading this property opens none. */
  get openDatabases(): { bank?: Database; workspace?: Workspace } {
    return { bank: this.#bank, workspace: this.#workspace };
  }

  async close(): Promise<void> {
    await this.jobs?.close();
    this.embeddings.closePool();
    this.vectorCache.close();
    this.#bank?.close();
    this.#workspace?.db.close();
  }
}
