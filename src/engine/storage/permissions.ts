import { chmodSync, mkdirSync, statSync } from 'node:fs';

export const PRIVATE_FILE_MODE = 0o600;

const OWNER_BITS = 0o700;
const GROUP_AND_OTHER_BITS = 0o077;
const STICKY_BIT = 0o1000;

/**
 * Clears the group and other permission bits of `path`. Does nothing if it is missing, belongs to another user or
 * is a shared (sticky) directory such as `/tmp`, nor on Windows, where the profile's ACL applies.
 */
export function restrictToOwner(path: string): void {
  try {
    const { mode, uid } = statSync(path);
    if (uid === process.getuid?.() && mode & GROUP_AND_OTHER_BITS && !(mode & STICKY_BIT))
      chmodSync(path, mode & OWNER_BITS);
  } catch {
    // The path is missing, or its file system is read-only or has no modes.
  }
}

/** Creates `path` if it is missing, and restricts it to its owner. */
export function createPrivateDirectory(path: string): void {
  mkdirSync(path, { recursive: true });
  restrictToOwner(path);
}
