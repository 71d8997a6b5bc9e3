import { getErrorMessage, TogmalError } from '../../shared/errors.ts';

export function getSystemErrorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

const createFileInUseError = (path: string, cause: unknown) =>
  new TogmalError(
    'busy',
    `${path} is open in another program, such as Excel (${getSystemErrorCode(cause)}). Close it there and try again, or choose another name; nothing was changed.`,
    { cause },
  );

/** Converts the error of renaming a file onto `path`. Windows reports an open target as EPERM or EACCES. */
export function translateReplaceError(error: unknown, path: string, platform = process.platform): unknown {
  const code = getSystemErrorCode(error);
  const isInUse = code === 'EBUSY' || (platform === 'win32' && (code === 'EPERM' || code === 'EACCES'));
  return isInUse ? createFileInUseError(path, error) : error;
}

/**
 * Converts a file system or SQLite error to a `TogmalError` that names the error's path, or `defaultPath` if it
 * has none. Other errors are returned unchanged.
 */
export function translateStorageError(error: unknown, defaultPath: string): unknown {
  if (error instanceof TogmalError) return error;
  const code = getSystemErrorCode(error);
  const path = error instanceof Error && 'path' in error ? String(error.path) : defaultPath;
  const createError = (kind: 'storage' | 'damaged' | 'busy' | 'not-found', message: string) =>
    new TogmalError(kind, message, { cause: error });

  if (/^(ENOSPC|EDQUOT|SQLITE_FULL)/.test(code)) {
    return createError(
      'storage',
      `The disk that holds ${path} is full. Free some space and try again; nothing was changed.`,
    );
  }
  if (/^(EROFS|EACCES|EPERM|SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM)/.test(code)) {
    return createError(
      'storage',
      `${path} cannot be opened or written: the file or its directory is read-only, or permission is denied (${code}).`,
    );
  }
  if (/^(EIO|EFBIG|SQLITE_IOERR)/.test(code)) {
    return createError(
      'storage',
      `Reading or writing ${path} failed (${getErrorMessage(error)}). The disk may be full; nothing was changed.`,
    );
  }
  if (/^(SQLITE_CORRUPT|SQLITE_NOTADB)/.test(code)) {
    return createError(
      'damaged',
      `${path} is damaged (${getErrorMessage(error)}). It was not changed. Move it to another location, then restore a backup or start with empty data.`,
    );
  }
  if (code.startsWith('SQLITE_BUSY')) {
    return createError('busy', `Another program is writing to ${path}. Try again when it has finished.`);
  }
  if (code === 'EBUSY') return createFileInUseError(path, error);
  if (code === 'ELOOP') return createError('storage', `${path} is a cycle of symbolic links (ELOOP).`);
  if (code === 'ENOENT') return createError('not-found', `${path} does not exist.`);
  if (code === 'EISDIR') return createError('storage', `${path} is a directory, not a file.`);
  if (code === 'ENOTDIR' || code === 'EEXIST')
    return createError(
      'storage',
      `Cannot access ${path}: a component of the path is a file, not a directory (${code}).`,
    );
  return error;
}
