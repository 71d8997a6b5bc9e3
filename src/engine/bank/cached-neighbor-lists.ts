import { readFile, writeFile } from 'node:fs/promises';
import type { Corpus, NeighborLists } from '../../core/datasets/corpus.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import { viewAsBuffer } from '../storage/bytes.ts';
import type { CacheDirectory } from '../storage/cache-directory.ts';
import { computeNeighborLists } from '../vector-index/neighbor-lists.ts';
import type { Partition } from './schema.ts';

/** Wide enough that a list filtered to any training fold still has the 100 neighbors that the predictor needs. */
const LIST_WIDTH = 256;

export interface CorpusNeighborLists {
  /** The nearest neighbors of each row, excluding its own group. */
  neighbors: NeighborLists;
  /** The same for each stem-only sample of the corpus. */
  stemOnlyNeighbors: NeighborLists;
}

export async function computeCorpusNeighborLists(
  corpus: Corpus,
  report: ReportProgress,
): Promise<CorpusNeighborLists> {
  const { stemOnly, group, size } = corpus;
  const createListOptions = (progressOffset: number) => ({
    width: LIST_WIDTH,
    onDone: (done: number) =>
      report({ step: 'Finding neighbours', done: progressOffset + done, total: size + stemOnly.rows.length }),
  });
  return {
    neighbors: await computeNeighborLists(corpus, corpus, createListOptions(0)),
    stemOnlyNeighbors: await computeNeighborLists(
      corpus,
      { vectors: stemOnly.vectors, group: stemOnly.rows.map((row) => group[row]) },
      createListOptions(size),
    ),
  };
}

/**
 * The neighbor lists of `partition`, cached by the `revision` of its fit. `getCorpus` is called only on a cache
 * miss.
 */
export async function getCachedNeighborLists(
  cache: CacheDirectory,
  partition: Partition,
  revision: string,
  getCorpus: () => Corpus,
  report: ReportProgress,
): Promise<CorpusNeighborLists> {
  const name = `${partition}-lists`;
  const path = await cache.find(name, revision);
  if (path !== null) return deserializeLists(await readFile(path));
  const lists = await computeCorpusNeighborLists(getCorpus(), report);
  // If the write fails, the next call computes the lists again.
  await cache
    .put(name, revision, (temporaryPath) => writeFile(temporaryPath, serializeLists(lists)))
    .catch(() => undefined);
  return lists;
}

// The lists take 2 kB per question, so they are serialized zero-copy in their in-memory layout: the two lengths,
// then the rows and similarities of each list.

function serializeLists({ neighbors, stemOnlyNeighbors }: CorpusNeighborLists): Buffer[] {
  const allLists = [neighbors, stemOnlyNeighbors];
  const lengths = Int32Array.from(allLists, ({ rows }) => rows.length);
  return [lengths, ...allLists.flatMap(({ rows, similarity }) => [rows, similarity])].map(viewAsBuffer);
}

function deserializeLists({ buffer, byteOffset }: Buffer): CorpusNeighborLists {
  const [length, stemOnlyLength] = new Int32Array(buffer, byteOffset, 2);
  const createListsView = (start: number, count: number): NeighborLists => ({
    width: LIST_WIDTH,
    rows: new Int32Array(buffer, start, count),
    similarity: new Float32Array(buffer, start + 4 * count, count),
  });
  return {
    neighbors: createListsView(byteOffset + 8, length),
    stemOnlyNeighbors: createListsView(byteOffset + 8 + 8 * length, stemOnlyLength),
  };
}
