import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { getErrorMessage, TogmalError } from '../../shared/errors.ts';
import { checkLimit } from './limits.ts';

const REASONS_BY_CODE: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission is denied',
  ERR_ENCODING_INVALID_ENCODED_DATA:
    'it is not UTF-8 text, or not in the chosen encoding. Choose its encoding (--encoding): Excel on Windows writes windows-1252 in Western Europe and the Americas',
  ERR_ENCODING_NOT_SUPPORTED:
    'the encoding is unknown. --encoding takes a name such as windows-1252, shift_jis or utf-16le',
};

class FileReadError extends TogmalError {}

/** Wraps a validation or parser `error` in an error that names the file at `path`. */
export function toFileReadError(path: string, error: unknown): TogmalError {
  if (error instanceof FileReadError) return error;
  const { code } = error as NodeJS.ErrnoException;
  const reason = (REASONS_BY_CODE[code ?? ''] ?? getErrorMessage(error)).replace(/\.$/, '');
  const kind = code === 'too-large' ? code : code === 'ENOENT' ? 'not-found' : 'bad-file';
  return new FileReadError(kind, `Could not read ${basename(path)}: ${reason}.`, { cause: error });
}

/**
 * Returns a `catch` handler. A parser may throw arbitrary internal errors on corrupt input; they are rethrown
 * with a user-facing message that names `formatName`.
 */
export function createCorruptFileHandler(formatName: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof TogmalError || (error instanceof Error && 'syscall' in error)) throw error;
    const detail =
      error instanceof TypeError || error instanceof RangeError ? '' : ` (${getErrorMessage(error)})`;
    throw new Error(`it is damaged, or is not ${formatName}${detail}`, { cause: error });
  };
}

/**
 * Checks that `path` is a non-empty regular file within the size limit, runs `read`, and wraps any error with
 * `toFileReadError`.
 */
export async function withFileErrors<Result>(path: string, read: () => Promise<Result>): Promise<Result> {
  try {
    const stats = await stat(path);
    if (!stats.isFile())
      throw new Error(stats.isDirectory() ? 'it is a directory' : 'it is not a regular file');
    if (stats.size === 0) throw new Error('it is empty');
    checkLimit('fileBytes', stats.size);
    return await read();
  } catch (error) {
    throw toFileReadError(path, error);
  }
}
