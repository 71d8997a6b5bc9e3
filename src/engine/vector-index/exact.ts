import { DIMENSIONS } from '../../core/datasets/corpus.ts';
import { computeDotProduct } from '../../core/math/dot.ts';
import { TopK, type Hits } from './top-k.ts';

export interface VectorIndex {
  method: 'exact' | 'hnsw';
  /** The rows of an exact index, for batched search. */
  vectors?: Float32Array;
  /** The `k` nearest rows that satisfy `isAllowed`, or all such rows if there are fewer than `k`. */
  search(query: Float32Array, k: number, isAllowed?: (row: number) => boolean): Hits;
}

export function createExactIndex(vectors: Float32Array): VectorIndex {
  const rowCount = vectors.length / DIMENSIONS;
  return {
    method: 'exact',
    vectors,
    search(query, k, isAllowed) {
      const topK = new TopK(Math.max(1, Math.min(k, rowCount)));
      for (let row = 0; row < rowCount; row++) {
        if (isAllowed && !isAllowed(row)) continue;
        const similarity = computeDotProduct(vectors, row * DIMENSIONS, query, 0, DIMENSIONS);
        if (similarity > topK.threshold) topK.offer(row, similarity);
      }
      return topK.getHits();
    },
  };
}
