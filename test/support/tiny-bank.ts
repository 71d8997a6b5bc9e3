import { fetchBank } from '../../src/engine/datasets/sync/build-bank.ts';
import { Context } from '../../src/engine/features/context.ts';
import type { ReportProgress } from '../../src/shared/progress.ts';
import { TINY_SOURCES } from './tiny-sources.ts';

/** Fetches the two synthetic sources from `mirror` into `home`, as `bank fetch` does for the public sources. */
export async function fetchTinyBank(
  home: string,
  mirror: string,
  reportProgress: ReportProgress = () => undefined,
  sources = TINY_SOURCES,
) {
  const context = new Context({ home, mirror }, () => undefined, new Map());
  try {
    await fetchBank(context, sources, reportProgress);
  } finally {
    await context.close();
  }
}
