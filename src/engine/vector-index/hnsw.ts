import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type * as Hnswlib from 'hnswlib-node';
import { DIMENSIONS, getVector } from '../../core/datasets/corpus.ts';
import { TogmalError } from '../../shared/errors.ts';
import type { VectorIndex } from './exact.ts';
import { withAsciiPath, isCompleteHnswFile, isAsciiPath } from './hnsw-file.ts';

const HNSW_M = 16;
const EF_CONSTRUCTION = 128;
/** Out-of-distribution prompts need this `ef` to reach a recall@10 of 98%. */
const EF_SEARCH = 600;

let library: typeof Hnswlib | null | undefined;

/**
 * Returns null if hnswlib-node is unavailable; it is optional because installing it needs a compiler. All search
 * is then exact.
 */
export function loadHnswLibrary(): typeof Hnswlib | null {
  try {
    return (library ??= createRequire(import.meta.url)('hnswlib-node') as typeof Hnswlib);
  } catch {
    return null;
  }
}

function createEmptyGraph(): Hnswlib.HierarchicalNSW {
  const hnswlib = loadHnswLibrary();
  if (!hnswlib) throw new Error('hnswlib-node is not installed.');
  // For unit vectors, the inner product equals the cosine similarity.
  return new hnswlib.HierarchicalNSW('ip', DIMENSIONS);
}

/** Throws if the file at `path` is missing or truncated afterwards. */
export async function writeHnswIndex(
  vectors: Float32Array,
  path: string,
  onRow?: (done: number) => void,
): Promise<void> {
  const rowCount = vectors.length / DIMENSIONS;
  const graph = createEmptyGraph();
  graph.initIndex({ maxElements: rowCount, m: HNSW_M, efConstruction: EF_CONSTRUCTION, randomSeed: 1 });
  for (let row = 0; row < rowCount; row++) {
    graph.addPoint(Array.from(getVector(vectors, row)), row);
    onRow?.(row + 1);
  }
  withAsciiPath(path, (asciiPath) => graph.writeIndexSync(asciiPath));
  if (await isCompleteHnswFile(path, rowCount)) return;
  throw new TogmalError(
    'storage',
    `The index file in ${dirname(path)} is missing or truncated. The disk may be full or read-only.`,
  );
}

export async function readHnswIndex(path: string): Promise<VectorIndex> {
  const graph = createEmptyGraph();
  if (isAsciiPath(path)) await graph.readIndex(path);
  else withAsciiPath(path, (asciiPath) => graph.readIndexSync(asciiPath));
  // `readIndex` resets `ef` to 10.
  graph.setEf(EF_SEARCH);
  const rowCount = graph.getCurrentCount();
  return {
    method: 'hnsw',
    search(query, k, isAllowed) {
      const { neighbors, distances } = graph.searchKnn(Array.from(query), Math.min(k, rowCount), isAllowed);
      return { rows: neighbors, similarity: distances.map((distance) => 1 - distance) };
    },
  };
}
