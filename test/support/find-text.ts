import { execFileSync } from 'node:child_process';

// Runs in a child process: closing a database file in this one would release SQLite's POSIX locks on it.
const SEARCH_SCRIPT = `
  const { readdirSync, readFileSync } = require('node:fs');
  const { join, relative } = require('node:path');
  const [directory, text] = process.argv.slice(1);
  const paths = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => {
      const bytes = readFileSync(path);
      return bytes.includes(text) || bytes.includes(text, 0, 'utf16le');
    });
  console.log(JSON.stringify(paths.map((path) => relative(directory, path))));`;

/** Relative paths of the files under `directory` whose bytes contain `text`, in UTF-8 or UTF-16. */
export const findFilesContaining = (directory: string, text: string): string[] =>
  JSON.parse(execFileSync(process.execPath, ['-e', SEARCH_SCRIPT, directory, text], { encoding: 'utf8' }));
