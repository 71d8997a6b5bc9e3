import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { z } from 'zod';
import { TogmalError } from '../../shared/errors.ts';
import type { FileHandle } from '../../shared/protocol.ts';
import { assertNotAppFile } from './output-paths.ts';
import type { Paths } from './paths.ts';

export const fileHandleSchema = z.object({
  id: z.string(),
  name: z.string(),
}) satisfies z.ZodType<FileHandle>;

/**
 * Maps opaque handles to the paths that the user selected. Operations accept only handles, so a client cannot
 * supply an arbitrary path.
 */
export class FileRegistry {
  readonly paths: Map<string, string>;
  readonly #appPaths: Paths;

  constructor(appPaths: Paths, paths = new Map<string, string>()) {
    this.#appPaths = appPaths;
    this.paths = paths;
  }

  add(path: string): FileHandle {
    const id = randomUUID();
    this.paths.set(id, resolve(path));
    return { id, name: basename(path) };
  }

  getPath({ id, name }: FileHandle): string {
    const path = this.paths.get(id);
    if (path === undefined)
      throw new TogmalError(
        'not-found',
        `The file handle for ${name} is no longer valid. Choose the file again.`,
      );
    return path;
  }

  /** The existing files named `name` that the user has selected, for input or output. */
  findExistingPaths(name: string): string[] {
    return [...this.paths.values()].filter((path) => basename(path) === name && existsSync(path));
  }

  /** `getPath` for a file to write. Throws if it is one of the app's own files. */
  getOutputPath(file: FileHandle): string {
    const path = this.getPath(file);
    assertNotAppFile(path, this.#appPaths);
    return path;
  }
}
