import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DIMENSIONS, getVector } from '../../src/core/datasets/corpus.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { computeNormalizedMean } from '../../src/engine/encoders/embedder.ts';
import { createExactIndex } from '../../src/engine/vector-index/exact.ts';
import { loadHnswLibrary, readHnswIndex, writeHnswIndex } from '../../src/engine/vector-index/hnsw.ts';
import { computeNeighborLists } from '../../src/engine/vector-index/neighbor-lists.ts';
import { createTempDirectory } from '../support/files.ts';

/** Generates `count` unit vectors in 30 clusters, with uniform noise around each centroid. */
function generateClusteredVectors(count: number) {
  const random = createSeededRandom(1);
  const sampleNoise = () => Float32Array.from({ length: DIMENSIONS }, () => random() - 0.5);
  const centroids = Array.from({ length: 30 }, sampleNoise);
  const vectors = new Float32Array(count * DIMENSIONS);
  for (let row = 0; row < count; row++) {
    const centroid = centroids[Math.floor(random() * centroids.length)];
    vectors.set(
      computeNormalizedMean(sampleNoise().map((value, index) => value + centroid[index])),
      row * DIMENSIONS,
    );
  }
  return vectors;
}

const vectors = generateClusteredVectors(2000);
const exactSearchIndex = createExactIndex(vectors);
const queries = Array.from({ length: 100 }, (_, index) => 20 * index);

function computeRecall(
  searchRows: (row: number) => ArrayLike<number>,
  isAllowed: (query: number, row: number) => boolean = () => true,
) {
  const hits = queries.flatMap((query) => {
    const actualRows = Array.from(searchRows(query));
    return exactSearchIndex
      .search(getVector(vectors, query), 10, (row) => isAllowed(query, row))
      .rows.filter((row) => actualRows.includes(row));
  });
  return hits.length / (10 * queries.length);
}

it('finds exactly what sorting every similarity finds', () => {
  const query = getVector(vectors, 7);
  const similarities = Array.from({ length: 2000 }, (_, row) =>
    getVector(vectors, row).reduce((sum, value, index) => sum + value * query[index], 0),
  );
  expect(exactSearchIndex.search(query, 25).rows).toEqual(
    [...similarities.keys()].sort((a, b) => similarities[b] - similarities[a]).slice(0, 25),
  );
  expect(exactSearchIndex.search(query, 25, (row) => row === 3).rows).toEqual([3]);
});

it.skipIf(!loadHnswLibrary())(
  'finds the same through a saved HNSW graph, with a filter and with a k above its size',
  async () => {
    const path = join(createTempDirectory(), 'graph');
    writeHnswIndex(vectors, path);
    const graph = await readHnswIndex(path);
    const isRare = (row: number) => row % 50 === 0;
    expect(computeRecall((query) => graph.search(getVector(vectors, query), 10).rows)).toBeGreaterThanOrEqual(
      0.98,
    );
    expect(
      computeRecall(
        (query) => graph.search(getVector(vectors, query), 10, isRare).rows,
        (_, row) => isRare(row),
      ),
    ).toBeGreaterThanOrEqual(0.98);
    expect(graph.search(getVector(vectors, 0), 5000).rows.length).toBeGreaterThan(1900);
  },
);

it.each([
  ['exactly', undefined, 1],
  ['approximately, by cells, in a base set too large for exhaustive search', 400, 0.95],
])('lists neighbors outside their own group %s', async (_, candidateCount, minRecall) => {
  const set = { vectors, group: Int32Array.from({ length: 2000 }, (_, row) => row % 7) };
  const { rows } = await computeNeighborLists(set, set, { width: 10, maxCandidates: candidateCount });
  expect(rows.every((row, index) => row >= 0 && row % 7 !== Math.floor(index / 10) % 7)).toBe(true);
  expect(
    computeRecall(
      (query) => rows.subarray(10 * query, 10 * query + 10),
      (query, row) => query % 7 !== row % 7,
    ),
  ).toBeGreaterThanOrEqual(minRecall);
});

it('pads a short list with -1', async () => {
  const set = { vectors: vectors.subarray(0, 2 * DIMENSIONS), group: [0, 1] };
  expect([...(await computeNeighborLists(set, set, { width: 2 })).rows]).toEqual([1, -1, 0, -1]);
});
