import { readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { TogmalError } from '../../shared/errors.ts';
import type { Paths } from './paths.ts';

/** Linux's limit. A cycle is left for the next system call to report. */
const MAX_SYMLINK_DEPTH = 40;

/** Like `realpath`, but `path`, or the target of its symlink, need not exist. */
export function resolveSymlinks(path: string, depth = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path || depth > MAX_SYMLINK_DEPTH) return resolve(path);
  }
  const directory = resolveSymlinks(dirname(path), depth);
  try {
    return resolveSymlinks(resolve(directory, readlinkSync(path)), depth + 1);
  } catch {
    return join(directory, basename(path));
  }
}

function readFileIdentity(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return ino === 0n ? undefined : `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** True if both paths name one file, through symlinks, hard links or a case-insensitive file system. */
export function isSameFile(first: string, second: string): boolean {
  const identity = readFileIdentity(first);
  return (
    resolveSymlinks(first) === resolveSymlinks(second) ||
    (identity !== undefined && identity === readFileIdentity(second))
  );
}

export function assertNotInput(outputPath: string, inputPath: string): void {
  if (!isSameFile(outputPath, inputPath)) return;
  throw new TogmalError(
    'invalid-input',
    `The output ${outputPath} would replace the input ${basename(inputPath)}. Choose another name.`,
  );
}

/** Prefix of the directory, inside a process's scratch directory, that stores a browser's uploads and exports. */
export const UPLOAD_DIRECTORY_PREFIX = 'uploads-';

function isInUploadDirectory(target: string, scratchRoot: string): boolean {
  const [processDirectory, directory, ...rest] = relative(resolveSymlinks(scratchRoot), target).split(sep);
  return processDirectory !== '..' && rest.length > 0 && directory.startsWith(UPLOAD_DIRECTORY_PREFIX);
}

export function assertNotAppFile(outputPath: string, paths: Paths): void {
  const target = resolveSymlinks(outputPath);
  if (isInUploadDirectory(target, paths.scratch)) return;
  const files = [paths.bank, join(paths.home, 'bank.sqlite'), paths.workspace].flatMap((database) =>
    ['', '-wal', '-shm', '.lock'].map((suffix) => database + suffix),
  );
  const directories = [paths.bankCache, paths.downloads, paths.scratch, paths.desktop, paths.modelCache];
  const isAppFile =
    files.some((file) => isSameFile(file, target)) ||
    directories.some((directory) => `${target}${sep}`.startsWith(resolveSymlinks(directory) + sep));
  if (isAppFile)
    throw new TogmalError(
      'invalid-input',
      `${outputPath} is one of ToGMAL's own files. Choose another name.`,
    );
}
