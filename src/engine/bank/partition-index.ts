import { getErrorMessage } from '../../shared/errors.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import type { CacheDirectory } from '../storage/cache-directory.ts';
import { createExactIndex, type VectorIndex } from '../vector-index/exact.ts';
import { isCompleteHnswFile } from '../vector-index/hnsw-file.ts';
import { loadHnswLibrary, readHnswIndex, writeHnswIndex } from '../vector-index/hnsw.ts';
import type { BankAccess } from './access.ts';
import { loadVectors } from './corpus.ts';
import { loadPartitionRows, type PartitionRows } from './partition-rows.ts';
import type { Partition } from './schema.ts';

/** Up to this many rows, brute-force search is as fast as HNSW. */
const MAX_EXACT_SEARCH_ROWS = 1500;

export interface SearchPartition extends PartitionRows {
  index: VectorIndex;
  /** Set while exact search is the fallback for a missing or corrupt index file. Call it after the file is rebuilt. */
  reloadIndex?: () => Promise<void>;
}

const shouldUseHnsw = (rowCount: number) => rowCount > MAX_EXACT_SEARCH_ROWS && loadHnswLibrary() !== null;

async function findIndexFile(
  cache: CacheDirectory,
  partition: Partition,
  revision: string,
  rowCount: number,
) {
  const path = await cache.find(`${partition}-index`, revision);
  return path !== null && (await isCompleteHnswFile(path, rowCount)) ? path : null;
}

/** Opens `partition` for search. `revision` is the revision of its fit. */
export async function openPartition(
  { bank, cache }: Pick<BankAccess, 'bank' | 'cache'>,
  partition: Partition,
  revision: string,
): Promise<SearchPartition> {
  const rows = loadPartitionRows(bank, partition);
  const buildExactIndex = () => createExactIndex(loadVectors(bank, rows.ids));
  if (!shouldUseHnsw(rows.ids.length)) return { ...rows, index: buildExactIndex() };

  const readCachedIndex = async () => {
    const path = await findIndexFile(cache, partition, revision, rows.ids.length);
    // A writer may have replaced the file since it was found.
    return path === null ? null : readHnswIndex(path).catch(() => null);
  };
  const hnswIndex = await readCachedIndex();
  if (hnswIndex) return { ...rows, index: hnswIndex };
  const openedPartition: SearchPartition = {
    ...rows,
    index: buildExactIndex(),
    async reloadIndex() {
      openedPartition.index = (await readCachedIndex()) ?? openedPartition.index;
    },
  };
  return openedPartition;
}

/**
 * Builds the HNSW index file of `partition`, unless a valid one exists or the partition uses exact search. A
 * failure is only logged, because exact search replaces a missing index. `sources` are those of a public fit that
 * is not yet committed; the current fit's index file is then kept.
 */
export async function buildPartitionIndex(
  { bank, cache }: Pick<BankAccess, 'bank' | 'cache'>,
  partition: Partition,
  revision: string,
  report: ReportProgress,
  sources?: readonly string[],
): Promise<void> {
  const { ids } = loadPartitionRows(bank, partition, sources);
  if (!shouldUseHnsw(ids.length) || (await findIndexFile(cache, partition, revision, ids.length))) return;
  const vectors = loadVectors(bank, ids);
  const writeIndex = (path: string) =>
    writeHnswIndex(vectors, path, (done) =>
      report({ step: 'Building the search index', done, total: ids.length }),
    );
  await cache
    .put(`${partition}-index`, revision, writeIndex, { keepsOtherRevisions: sources !== undefined })
    .catch((error: unknown) =>
      console.error(`togmal: the search index was not saved, so search is slower: ${getErrorMessage(error)}`),
    );
}
