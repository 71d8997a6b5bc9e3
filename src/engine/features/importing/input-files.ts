import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { TogmalError } from '../../../shared/errors.ts';
import { isJsonLines, readJsonDocument } from '../../tables/formats/json.ts';
import { getFileExtension, openTable } from '../../tables/open-table.ts';
import { withFileErrors } from '../../tables/read-errors.ts';
import type { ReadOptions } from '../../tables/table.ts';
import type { InputFile } from './importer.ts';
import { LOG_READERS } from './importers/index.ts';

const MAX_FILES = 5_000;

async function findLogsInDirectory(directory: string): Promise<string[]> {
  const isLog = (path: string) =>
    LOG_READERS.some(({ logNamePattern }) => logNamePattern?.test(basename(path)));
  const logs = (await readdir(directory, { recursive: true })).filter(isLog).sort();
  if (logs.length > 0) return logs.map((path) => join(directory, path));
  throw new TogmalError(
    'bad-file',
    `The directory ${basename(directory)} contains no log of lm-evaluation-harness, Inspect, HELM or lighteval. For tables, choose the files.`,
  );
}

async function expandPath(path: string): Promise<string[]> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) return findLogsInDirectory(path);
  return withFileErrors(path, async () => {
    const logs = (
      await Promise.all(LOG_READERS.map(async (reader) => (await reader.findSiblingLogs?.(path)) ?? []))
    ).flat();
    return logs.length > 0 ? logs : [path];
  });
}

/** Deduplicated paths to read: a directory expands to the logs in it, and a companion file to its logs. */
export async function resolveInputPaths(selectedPaths: string[]): Promise<string[]> {
  const paths = new Set<string>();
  for (const path of selectedPaths)
    for (const expandedPath of await expandPath(path)) paths.add(expandedPath);
  if (paths.size <= MAX_FILES) return [...paths];
  throw new TogmalError('too-large', `An import may hold ${MAX_FILES.toLocaleString('en')} files at most.`);
}

function memoize<Value>(compute: () => Promise<Value>): () => Promise<Value> {
  let cached: Promise<Value> | undefined;
  return () => (cached ??= compute());
}

export function createInputFile(path: string, options: ReadOptions): InputFile {
  return {
    path,
    name: basename(path),
    readDocument: memoize(async () =>
      getFileExtension(path) === 'json' && !(await isJsonLines(path, options.encoding))
        ? readJsonDocument(path, options.encoding)
        : undefined,
    ),
    readTable: memoize(() => openTable(path, options)),
  };
}
