import { DIMENSIONS, gatherVectors, getVector, type NeighborLists } from '../../core/datasets/corpus.ts';
import { computeNormalizedMean } from '../encoders/embedder.ts';
import { loadTransformers } from '../encoders/transformers.ts';
import { createSharedFloat32Array, createSharedInt32Array } from '../runtime/shared-arrays.ts';
import { TopK } from './top-k.ts';

/**
 * A row-major matrix of vectors. If both the base and the queries have `group`, rows in the query's own group
 * are excluded from its neighbors.
 */
export interface VectorSet {
  vectors: Float32Array;
  group?: ArrayLike<number>;
}

export interface NeighborListOptions {
  width: number;
  onDone?: (queryCount: number) => void;
  /** Approximate maximum number of base rows that a query is compared with. */
  maxCandidates?: number;
  /** Mask over the base rows; a row whose entry is 0 is never returned. */
  isAllowed?: Uint8Array;
}

/** Larger than the public bank, so its neighbor lists are exact. */
const MAX_CANDIDATES = 50_000;
const CELLS_PER_QUERY = 40;
const QUERY_TILE_SIZE = 512;
const ROW_TILE_SIZE = 2048;

const countVectors = ({ vectors }: VectorSet) => vectors.length / DIMENSIONS;
const createRange = (count: number) => Array.from({ length: count }, (_, index) => index);

/**
 * Batched k-NN search of `queries` in `base`, using ONNX Runtime's matrix multiplication on all cores. Call it
 * only on the main thread. A base larger than `maxCandidates` is split into cells (an inverted file, IVF) and
 * each query probes the cells nearest its own, so the time is linear in the number of queries.
 */
export async function computeNeighborLists(
  base: VectorSet,
  queries: VectorSet,
  options: NeighborListOptions,
): Promise<NeighborLists> {
  const { width, onDone, maxCandidates: maxCandidates = MAX_CANDIDATES, isAllowed } = options;
  const filterAllowed = (rows: number[]) => (isAllowed ? rows.filter((row) => isAllowed[row]) : rows);
  const length = countVectors(queries) * width;
  const lists = {
    width,
    rows: createSharedInt32Array(length).fill(-1),
    similarity: createSharedFloat32Array(length),
  };
  const blocks =
    countVectors(base) <= maxCandidates
      ? [
          {
            queryRows: createRange(countVectors(queries)),
            candidateRows: filterAllowed(createRange(countVectors(base))),
          },
        ]
      : await buildIvfBlocks(base, queries, maxCandidates, filterAllowed);
  let done = 0;
  for (const { queryRows, candidateRows } of blocks) {
    for (let start = 0; start < queryRows.length; start += QUERY_TILE_SIZE) {
      const tile = queryRows.slice(start, start + QUERY_TILE_SIZE);
      const heaps = await searchTile(base, candidateRows, queries, tile, width);
      tile.forEach((query, index) => {
        const { rows, similarity } = heaps[index].getHits();
        lists.rows.set(rows, query * width);
        lists.similarity.set(similarity, query * width);
      });
      onDone?.((done += tile.length));
    }
  }
  return lists;
}

async function searchTile(
  base: VectorSet,
  candidateRows: number[],
  queries: VectorSet,
  tile: number[],
  width: number,
): Promise<TopK[]> {
  const { matmul, Tensor } = await loadTransformers();
  const columns = new Float32Array(DIMENSIONS * tile.length);
  tile.forEach((query, index) =>
    getVector(queries.vectors, query).forEach(
      (value, dimension) => (columns[dimension * tile.length + index] = value),
    ),
  );
  const right = new Tensor('float32', columns, [DIMENSIONS, tile.length]);
  const heaps = tile.map(() => new TopK(width));
  const thresholds = new Float32Array(tile.length).fill(-Infinity);
  const groups = Int32Array.from(tile, (query) => queries.group?.[query] ?? -1);
  const gathered = new Float32Array(ROW_TILE_SIZE * DIMENSIONS);

  for (let start = 0; start < candidateRows.length; start += ROW_TILE_SIZE) {
    const rows = candidateRows.slice(start, start + ROW_TILE_SIZE);
    const left = new Tensor('float32', gatherVectors(base.vectors, rows, gathered), [
      rows.length,
      DIMENSIONS,
    ]);
    const products = (await matmul(left, right)).data as Float32Array;
    rows.forEach((row, index) => {
      const group = base.group?.[row] ?? -2;
      const offset = index * thresholds.length;
      for (let query = 0; query < thresholds.length; query++) {
        if (products[offset + query] <= thresholds[query] || groups[query] === group) continue;
        heaps[query].offer(row, products[offset + query]);
        thresholds[query] = heaps[query].threshold;
      }
    });
  }
  return heaps;
}

async function buildIvfBlocks(
  base: VectorSet,
  queries: VectorSet,
  maxCandidates: number,
  filterAllowed: (rows: number[]) => number[],
): Promise<Iterable<{ queryRows: number[]; candidateRows: number[] }>> {
  const cellCount = Math.ceil((countVectors(base) * CELLS_PER_QUERY) / maxCandidates);
  const seeds = createRange(cellCount).map((cell) => [Math.floor((cell * countVectors(base)) / cellCount)]);
  const centroids = computeCentroids(base, await assignToCentroids(computeCentroids(base, seeds), base));
  const rowsByCell = (await assignToCentroids(centroids, base)).map(filterAllowed);
  const queriesByCell = await assignToCentroids(centroids, queries);
  const nearestCells = await computeNeighborLists(centroids, centroids, { width: cellCount });
  return (function* () {
    for (const [cell, queryRows] of queriesByCell.entries()) {
      let candidateRows: number[] = [];
      for (let rank = 0; rank < cellCount && candidateRows.length < maxCandidates; rank++) {
        candidateRows = candidateRows.concat(rowsByCell[nearestCells.rows[cell * cellCount + rank]]);
      }
      yield { queryRows, candidateRows };
    }
  })();
}

/** For each centroid, the rows whose nearest centroid it is. */
async function assignToCentroids(centroids: VectorSet, { vectors }: VectorSet): Promise<number[][]> {
  const members = createRange(countVectors(centroids)).map((): number[] => []);
  (await computeNeighborLists(centroids, { vectors }, { width: 1 })).rows.forEach((cell, row) =>
    members[cell].push(row),
  );
  return members;
}

function computeCentroids(base: VectorSet, members: number[][]): VectorSet {
  const vectors = new Float32Array(members.length * DIMENSIONS);
  members.forEach((rows, cell) =>
    vectors.set(computeNormalizedMean(gatherVectors(base.vectors, rows)), cell * DIMENSIONS),
  );
  return { vectors };
}
