import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getErrorMessage, TogmalError } from '../../shared/errors.ts';
import { replaceFileAtomically } from '../storage/replace-file.ts';
import { matchesChecksum, type PinnedFile } from './checksum.ts';
import { downloadFile, type DownloadOptions } from './download.ts';

export interface FetchPinnedOptions extends Pick<DownloadOptions, 'onBytes' | 'onPause' | 'retryMs'> {
  /** A directory or base URL with the layout `<owner>/<repo>/<commit>/<path>`. */
  mirror?: string;
  /** Directory of completed downloads, so that an interrupted fetch does not repeat them. */
  cacheDir: string;
}

async function readFromDirectory(file: PinnedFile, directory: string): Promise<Buffer> {
  const path = join(directory, file.path);
  const content = await readFile(path).catch((error: unknown) => {
    throw new TogmalError('download-failed', `Could not read from the mirror: ${getErrorMessage(error)}.`);
  });
  if (matchesChecksum(content, file)) return content;
  throw new TogmalError('download-failed', `The SHA-256 checksum of ${path} does not match ${file.sha256}.`);
}

async function fetchFromServer(
  file: PinnedFile,
  baseUrl: string,
  { cacheDir, onBytes, onPause, retryMs }: FetchPinnedOptions,
) {
  const cachePath = join(cacheDir, file.sha256);
  const cached = await readFile(cachePath).catch(() => undefined);
  if (cached && matchesChecksum(cached, file)) return cached;

  const content = await downloadFile(`${baseUrl.replace(/\/+$/, '')}/${encodeURI(file.path)}`, {
    ...file,
    onBytes,
    onPause,
    retryMs,
    rateLimitDirectory: cacheDir,
  });
  await replaceFileAtomically(cachePath, async (temporaryPath) => {
    await mkdir(cacheDir, { recursive: true });
    await writeFile(temporaryPath, content);
  });
  return content;
}

/** The verified bytes of a pinned file. */
export async function fetchPinnedFile(file: PinnedFile, options: FetchPinnedOptions): Promise<Buffer> {
  const mirror = options.mirror || 'https://raw.githubusercontent.com';
  const isServer = /^https?:\/\//i.test(mirror);
  const content = await (isServer ? fetchFromServer(file, mirror, options) : readFromDirectory(file, mirror));
  options.onBytes?.(content.length);
  return content;
}
