import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { TogmalError } from '../../../shared/errors.ts';
import { listSafetyCopies } from '../../storage/home.ts';

export interface SafetyCopy {
  name: string;
  path: string;
  bytes: number;
  /** An ISO 8601 time. */
  savedAt: string;
}

export function readSafetyCopies(home: string): Promise<SafetyCopy[]> {
  return Promise.all(
    listSafetyCopies(home).map(async (name) => {
      const path = join(home, name);
      const { size, mtime } = await stat(path);
      return { name, path, bytes: size, savedAt: mtime.toISOString() };
    }),
  );
}

export async function removeSafetyCopy(home: string, name: string): Promise<void> {
  if (!listSafetyCopies(home).includes(name))
    throw new TogmalError('invalid-input', `No safety copy in ${home} is named "${name}".`);
  await rm(join(home, name));
}
