import { join } from 'node:path';
import type { Paths } from '../runtime/paths.ts';
import { restrictToOwner } from './permissions.ts';
import { listDirectory, removeTemporaryPath, sweepScratchDirectories } from './scratch.ts';

export const SAFETY_COPY_PREFIX = 'before-restore-';

/** Names of the backups that restores have left in `home`, oldest first. */
export const listSafetyCopies = (home: string): string[] =>
  listDirectory(home)
    .filter((name) => name.startsWith(SAFETY_COPY_PREFIX))
    .sort();

/** Restricts the existing data to its owner, and deletes the temporary files of killed processes. */
export function secureHome({ home, bank, workspace, bankCache, scratch }: Paths): void {
  const safetyCopies = listSafetyCopies(home).map((name) => join(home, name));
  for (const path of [home, bank, workspace, bankCache, ...safetyCopies]) restrictToOwner(path);
  sweepScratchDirectories(scratch);
  // Version 0.1 kept its temporary files in these directories.
  for (const name of listDirectory(join(home, 'scored'))) {
    if (/^[\da-f-]{36}\.sqlite$/.test(name)) removeTemporaryPath(join(home, 'scored', name));
  }
  for (const name of ['backup', 'restore']) removeTemporaryPath(join(bankCache, name));
}
