import { access, chmod, constants, open, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, extname } from 'node:path';
import { TogmalError } from '../../shared/errors.ts';
import { resolveSymlinks } from '../runtime/output-paths.ts';
import { getSystemErrorCode, translateStorageError } from './errors.ts';
import { defineJsonObjectKind, getFileKindByExtension, type FileKind } from './file-kinds.ts';
import { PRIVATE_FILE_MODE } from './permissions.ts';
import { replaceFileAtomically } from './replace-file.ts';

const HEAD_BYTE_COUNT = 64 * 1024;
const PERMISSION_BITS = 0o777;

async function readHead(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(HEAD_BYTE_COUNT) });
    return buffer.toString('latin1', 0, bytesRead);
  } finally {
    await file.close();
  }
}

/**
 * Throws unless an output of `kind` may be written to `path`. Returns the target of any symlinks, and the mode of
 * the existing file.
 */
export async function checkOutputFile(
  path: string,
  kind: FileKind,
): Promise<{ target: string; mode?: number }> {
  const createUsageError = (reason: string) =>
    new TogmalError('invalid-input', `${path} ${reason}, so it was not replaced. Choose another name.`);
  try {
    const target = resolveSymlinks(path);
    const stats = await stat(target).catch((error: unknown) => {
      if (getSystemErrorCode(error) !== 'ENOENT') throw error;
    });
    if (stats && !stats.isFile())
      throw createUsageError(stats.isDirectory() ? 'is a directory' : 'is not a regular file');
    await access(dirname(target), constants.W_OK);
    if (!stats) return { target };
    // Checked before the content: closing a database that this process has open would release SQLite's locks.
    if (extname(target) && extname(target).toLowerCase() !== extname(path).toLowerCase())
      throw createUsageError(`is a link to ${basename(target)}, a file of another kind`);
    if (stats.size > 0 && !kind.matches(await readHead(target)))
      throw createUsageError(`exists and is not ${kind.description}`);
    await access(target, constants.W_OK);
    return { target, mode: stats.mode & PERMISSION_BITS };
  } catch (error) {
    throw translateStorageError(error, path);
  }
}

/**
 * Atomically writes a file that the user named, after `checkOutputFile`. A replaced file keeps its mode, unless
 * `isPrivate` restricts it to its owner.
 */
export async function writeOutputFile(
  path: string,
  kind: FileKind,
  write: (temporaryPath: string) => Promise<unknown>,
  { isPrivate = false } = {},
): Promise<void> {
  const { target, mode: existingMode } = await checkOutputFile(path, kind);
  const mode = isPrivate ? PRIVATE_FILE_MODE : existingMode;
  await replaceFileAtomically(target, async (temporaryPath) => {
    if (mode !== undefined) await writeFile(temporaryPath, '', { mode: PRIVATE_FILE_MODE });
    await write(temporaryPath);
    // FAT and some network file systems have no modes.
    if (mode !== undefined) await chmod(temporaryPath, mode).catch(() => undefined);
  });
}

/** Writes a report or an image that a client has rendered. A JSON report replaces only one with the same keys. */
export function writeRenderedFile(path: string, bytes: Uint8Array): Promise<void> {
  const kind =
    extname(path).toLowerCase() === '.json'
      ? defineJsonObjectKind(
          'a report of the same kind',
          Object.keys(JSON.parse(new TextDecoder().decode(bytes)) as object).slice(0, 2),
        )
      : getFileKindByExtension(path);
  return writeOutputFile(path, kind, (temporaryPath) => writeFile(temporaryPath, bytes));
}
