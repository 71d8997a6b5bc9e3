import { fileURLToPath } from 'node:url';

export const isSource = import.meta.url.endsWith('.ts');

/**
 * The file that starts a child process or worker. `name` is its path under `engine/` without
 * `.entry.ts`, such as `api/job`; a build puts every entry in one directory.
 */
export function resolveEntryPath(name: string): string {
  const file = isSource ? `../${name}.entry.ts` : `${name.split('/').at(-1)}.entry.js`;
  return fileURLToPath(new URL(file, import.meta.url));
}
