import { execFileSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const IMPORT_SCRIPT = `
  for (const specifier of JSON.parse(require('node:fs').readFileSync(0, 'utf8'))) import(specifier);`;

/**
 * Vitest global setup: fills the compile cache that child processes inherit, so that they do not strip types and
 * compile the engine again. Node writes the cache on exit, which a job process never does: its runner kills it.
 */
export default function warmCompileCache() {
  process.env.NODE_COMPILE_CACHE = resolve('node_modules/.cache/node-compile-cache');
  const modules = globSync('src/{core,engine,server,shared}/**/*.ts', { exclude: ['**/*.{entry,d}.ts'] });
  execFileSync(process.execPath, ['--eval', IMPORT_SCRIPT], {
    input: JSON.stringify(modules.map((path) => pathToFileURL(path))),
  });
}
