import type { ReportProgress } from '../../../shared/progress.ts';
import type { PinnedFile } from '../../download/checksum.ts';
import { fetchPinnedFile } from '../../download/fetch-pinned.ts';
import { formatResumeTime } from '../../download/rate-limit.ts';
import type { DownloadAccess } from '../access.ts';
import { computeDownloadBytes, type PublicQuestion, type PublicSource } from '../source.ts';

/** Downloads and parses `source`. `label` names it in the progress steps. */
export async function readSource(
  { mirror, paths }: Pick<DownloadAccess, 'mirror' | 'paths'>,
  source: PublicSource,
  { label, retryMs, report }: { label: string; retryMs?: number; report: ReportProgress },
): Promise<PublicQuestion[]> {
  const total = computeDownloadBytes([source]);
  const receivedBytesByPath = new Map<string, number>();
  let done = 0;
  function reportBytes({ path }: PinnedFile, receivedBytes: number): void {
    done += receivedBytes - (receivedBytesByPath.get(path) ?? 0);
    receivedBytesByPath.set(path, receivedBytes);
    report({ step: `Downloading ${label}`, done, total });
  }

  // Files are fetched one at a time, even if the reader asks for several, so no request follows an HTTP 429.
  let previousFetch: Promise<unknown> = Promise.resolve();
  report({ step: `Downloading ${label}`, done, total });
  const questions = await source.read(
    (file) =>
      (previousFetch = previousFetch.then(() =>
        fetchPinnedFile(file, {
          mirror,
          cacheDir: paths.downloads,
          retryMs,
          onBytes: (receivedBytes) => reportBytes(file, receivedBytes),
          onPause: (resumeTimeMs) =>
            report({
              step: `The server is limiting requests. Paused until ${formatResumeTime(resumeTimeMs)}`,
            }),
        }),
      )) as Promise<Buffer>,
  );
  if (questions.length === 0) throw new Error('Its files contain no questions.');
  return questions;
}
