import { type NearestNeighbors, DIMENSIONS, getVector } from '../../core/datasets/corpus.ts';
import { clip01 } from '../../core/math/clip.ts';
import type { TaskKind } from '../../core/prompts/task-kind.ts';
import { voteDomain } from '../../core/scoring/domain-vote.ts';
import { computeNeighborLists } from '../vector-index/neighbor-lists.ts';
import type { Hits } from '../vector-index/top-k.ts';
import type { SearchPartition } from './partition-index.ts';

/** Neighbors in columnar form, sorted by descending similarity. */
export interface Neighbors extends NearestNeighbors {
  ids: number[];
  similarity: number[];
  difficulty: number[];
  domain: string[];
  kind: (TaskKind | null)[];
}

/** A domain name, or the ids of the rows that may be returned. */
export type NeighborFilter = string | ReadonlySet<number>;

export function searchPartition(
  partition: SearchPartition,
  vector: Float32Array,
  count: number,
  filter?: NeighborFilter,
): Neighbors {
  const isAllowed =
    filter === undefined
      ? undefined
      : (row: number) =>
          typeof filter === 'string' ? partition.domain[row] === filter : filter.has(partition.ids[row]);
  const hasCandidates = !isAllowed || partition.ids.some((_, row) => isAllowed(row));
  return toNeighbors(
    partition,
    hasCandidates ? partition.index.search(vector, count, isAllowed) : { rows: [], similarity: [] },
  );
}

const toNeighbors = (partition: SearchPartition, { rows, similarity }: Hits): Neighbors => ({
  ids: rows.map((row) => partition.ids[row]),
  similarity: similarity.map(clip01),
  difficulty: rows.map((row) => partition.difficulty[row]),
  domain: rows.map((row) => partition.domain[row]),
  kind: rows.map((row) => partition.kind[row]),
});

/** Below this, loading ONNX Runtime takes longer than searching each query by itself. */
const MIN_QUERIES_FOR_BATCH = 200;

/**
 * `searchPartition` for each row of the matrix `queries`; the returned function takes a row index. An exact index
 * is searched by matrix multiplication, which is many times faster.
 */
export async function searchPartitionBatch(
  partition: SearchPartition,
  queries: Float32Array,
  count: number,
): Promise<(query: number) => Neighbors> {
  const { vectors } = partition.index;
  if (!vectors || queries.length < MIN_QUERIES_FOR_BATCH * DIMENSIONS)
    return (query) => searchPartition(partition, getVector(queries, query), count);
  const width = Math.min(count, partition.ids.length);
  const lists = await computeNeighborLists({ vectors }, { vectors: queries }, { width });
  return (query) => {
    const readList = (values: Int32Array | Float32Array) =>
      Array.from(values.subarray(query * width, (query + 1) * width));
    return toNeighbors(partition, { rows: readList(lists.rows), similarity: readList(lists.similarity) });
  };
}

/** `neighbors` without the questions in `ids`, and at most `count` long. */
export function excludeNeighbors(neighbors: Neighbors, ids: readonly number[], count: number): Neighbors {
  const isRetained = (_: unknown, rank: number) => !ids.includes(neighbors.ids[rank]);
  const columns = Object.entries(neighbors) as [string, unknown[]][];
  return {
    ...neighbors,
    ...Object.fromEntries(columns.map(([name, values]) => [name, values.filter(isRetained).slice(0, count)])),
  };
}

export function mergeNeighbors(first: Neighbors, second: Neighbors | null, count: number): Neighbors {
  if (!second) return first;
  const similarity = [...first.similarity, ...second.similarity];
  const order = [...similarity.keys()].sort((a, b) => similarity[b] - similarity[a]).slice(0, count);
  const mergeColumn = <Value>(a: Value[], b: Value[]) =>
    order.map((index) => (index < a.length ? a[index] : b[index - a.length]));
  return {
    ids: mergeColumn(first.ids, second.ids),
    similarity: mergeColumn(first.similarity, second.similarity),
    difficulty: mergeColumn(first.difficulty, second.difficulty),
    domain: mergeColumn(first.domain, second.domain),
    kind: mergeColumn(first.kind, second.kind),
  };
}

/**
 * The `count` nearest neighbors of `vector` across the public and user partitions, restricted to `filter` if it
 * is given.
 */
export function findNearestNeighbors(
  partitions: { displayedPartition: SearchPartition; userPartition: SearchPartition | null },
  vector: Float32Array,
  count: number,
  filter?: NeighborFilter,
): Neighbors {
  const searchSinglePartition = (partition: SearchPartition) =>
    searchPartition(partition, vector, count, filter);
  return mergeNeighbors(
    searchSinglePartition(partitions.displayedPartition),
    partitions.userPartition && searchSinglePartition(partitions.userPartition),
    count,
  );
}

export const inferDomain = ({ similarity, domain }: Neighbors): string =>
  voteDomain(similarity, (rank) => domain[rank]);
