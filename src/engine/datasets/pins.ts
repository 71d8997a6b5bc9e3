import type { PinnedFile } from '../download/checksum.ts';
import pins from './pins.json' with { type: 'json' };

/** The pinned files of a GitHub repository whose path in it starts with `prefix`. */
export function listPinnedFiles(repository: keyof typeof pins, prefix = ''): PinnedFile[] {
  const { commit, files } = pins[repository];
  return files
    .filter(({ path }) => path.startsWith(prefix))
    .map((file) => ({ ...file, path: `${repository}/${commit}/${file.path}` }));
}
