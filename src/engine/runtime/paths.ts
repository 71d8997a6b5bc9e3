import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { isSource } from './runtime-entry.ts';

export interface EngineOptions {
  /** Directory that contains the bank and the workspace. Default: `TOGMAL_HOME`, or the platform's data directory. */
  home?: string;
  /** Path of the bank file. Default: `bank.sqlite` in `home`. */
  bank?: string;
  /** Directory or base URL that replaces the host of the public dataset files. Default: `TOGMAL_MIRROR`. */
  mirror?: string;
}

export interface Paths {
  home: string;
  bank: string;
  /** Directory of indexes and other files that can be rebuilt from the bank. */
  bankCache: string;
  workspace: string;
  downloads: string;
  /** Root of the per-process directories of temporary files. */
  scratch: string;
  /** Electron's `userData`. */
  desktop: string;
  /** Embedding model directory. It is outside `home`, so that all home directories share one copy. */
  modelCache: string;
}

/** This file is in `src/engine/runtime`, and its bundle in `out/main`. */
export const RESOURCES_DIRECTORY = join(import.meta.dirname, isSource ? '../../..' : '../..', 'resources');

export function resolvePaths(options: EngineOptions): Paths {
  const systemPaths = envPaths('togmal', { suffix: '' });
  const home = resolve(options.home ?? (process.env.TOGMAL_HOME || systemPaths.data));
  const bank = resolve(options.bank ?? join(home, 'bank.sqlite'));
  return {
    home,
    bank,
    bankCache: `${bank}.cache`,
    workspace: join(home, 'workspace.sqlite'),
    downloads: join(home, 'downloads'),
    scratch: join(home, 'scratch'),
    desktop: join(home, 'desktop'),
    modelCache: resolve(process.env.TOGMAL_MODEL_CACHE || join(systemPaths.cache, 'model')),
  };
}
