import { randomUUID } from 'node:crypto';
import { rename, rm } from 'node:fs/promises';
import { translateStorageError, translateReplaceError } from './errors.ts';

/** Atomic write: `write` creates a temporary file next to `path`, which is then renamed to `path`. */
export async function replaceFileAtomically<Result>(
  path: string,
  write: (temporaryPath: string) => Promise<Result>,
): Promise<Result> {
  const temporaryPath = `${path}.${randomUUID().slice(0, 8)}.part`;
  try {
    const result = await write(temporaryPath);
    await rename(temporaryPath, path).catch((error: unknown) => {
      throw translateReplaceError(error, path);
    });
    return result;
  } catch (error) {
    await rm(temporaryPath, { force: true }).catch(() => undefined);
    // Report the destination `path` in the error, not `temporaryPath`.
    if (error instanceof Error && 'path' in error && error.path === temporaryPath) error.path = path;
    throw translateStorageError(error, path);
  }
}
