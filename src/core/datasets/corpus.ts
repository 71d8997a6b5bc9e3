import type { TaskKind } from '../prompts/task-kind.ts';

/** Number of dimensions of an embedding. */
export const DIMENSIONS = 384;

/**
 * Sparse question × model score matrix in CSR format: row `r` has the entries from `start[r]` up to `start[r +
 * 1]`.
 */
export interface OutcomeTable {
  models: string[];
  start: Int32Array;
  /** Indices into `models`. */
  model: Int32Array;
  /** From 0 (incorrect) to 1 (correct). */
  score: Float32Array;
}

/**
 * Questions with measured outcomes, in columnar layout. The large arrays are backed by shared memory so that
 * workers can read them, and must not be mutated.
 */
export interface Corpus {
  size: number;
  /** Each row's id in the bank. */
  ids: Int32Array;
  prompts: string[];
  /** Row-major `size` × `DIMENSIONS` matrix of L2-normalized embeddings. */
  vectors: Float32Array;
  difficulty: Float32Array;
  /** Zero-based group id; rows with the same stem have the same id. */
  group: Int32Array;
  sources: string[];
  source: Int32Array;
  domains: string[];
  domain: Int32Array;
  /** Null for a user's row. */
  kind: (TaskKind | null)[];
  outcomes: OutcomeTable;
  /** A sample of the multiple-choice rows, with embeddings of their stems only (options removed). */
  stemOnly: { rows: Int32Array; vectors: Float32Array };
}

/** The `width` nearest rows of each query, in descending similarity. Shorter lists are padded with row -1. */
export interface NeighborLists {
  width: number;
  rows: Int32Array;
  similarity: Float32Array;
}

export function getVector(vectors: Float32Array, row: number): Float32Array {
  return vectors.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS);
}

/** Copies the vectors of `rows` contiguously into `output`, which defaults to a new array. */
export function gatherVectors(
  vectors: Float32Array,
  rows: ArrayLike<number>,
  output = new Float32Array(rows.length * DIMENSIONS),
): Float32Array {
  for (let index = 0; index < rows.length; index++)
    output.set(getVector(vectors, rows[index]), index * DIMENSIONS);
  return output.subarray(0, rows.length * DIMENSIONS);
}

/** A prompt's neighbors, in descending similarity. */
export interface NearestNeighbors {
  similarity: ArrayLike<number>;
  difficulty: ArrayLike<number>;
}
