import {
  DIMENSIONS,
  getVector,
  type Corpus,
  type NeighborLists,
  type NearestNeighbors,
} from '../../core/datasets/corpus.ts';
import { PREDICTOR_NEIGHBOR_COUNT } from '../../core/predictor/meta-features.ts';
import { voteDomain } from '../../core/scoring/domain-vote.ts';
import type { CorpusNeighborLists } from '../bank/cached-neighbor-lists.ts';

/** A prompt's neighbors and the domain inferred from their vote. */
export interface NeighborsWithDomain extends NearestNeighbors {
  domain: string;
}

/** Returns the neighbors of `sample`, which never include a question of its own group. */
export type NeighborLookup = (sample: number) => NeighborsWithDomain;

/** Labels of the rows that neighbor lists refer to: questions or topic groups. */
export type NeighborLabels = Pick<Corpus, 'difficulty' | 'domain' | 'domains'>;

/** The neighbors of `query` in `lists`, excluding rows whose `isAllowed` entry is 0. */
export function readNeighborList(
  lists: NeighborLists,
  query: number,
  labels: NeighborLabels,
  isAllowed?: Uint8Array,
): NeighborsWithDomain {
  const rows: number[] = [];
  const similarity: number[] = [];
  const difficulty: number[] = [];
  for (
    let offset = query * lists.width, end = offset + lists.width;
    offset < end && rows.length < PREDICTOR_NEIGHBOR_COUNT;
    offset++
  ) {
    const row = lists.rows[offset];
    if (row < 0 || isAllowed?.[row] === 0) continue;
    rows.push(row);
    similarity.push(Math.max(0, lists.similarity[offset]));
    difficulty.push(labels.difficulty[row]);
  }
  const domain =
    rows.length > 0 ? voteDomain(similarity, (rank) => labels.domains[labels.domain[rows[rank]]]) : '';
  return { similarity, difficulty, domain };
}

export function createNeighborLookup(
  corpus: Corpus,
  { neighbors, stemOnlyNeighbors }: CorpusNeighborLists,
  isAllowed?: Uint8Array,
): NeighborLookup {
  return (sample) =>
    sample < corpus.size
      ? readNeighborList(neighbors, sample, corpus, isAllowed)
      : readNeighborList(stemOnlyNeighbors, sample - corpus.size, corpus, isAllowed);
}

export function gatherSampleVectors({ size, vectors, stemOnly }: Corpus, samples: Int32Array): Float32Array {
  const gathered = new Float32Array(samples.length * DIMENSIONS);
  samples.forEach((sample, index) =>
    gathered.set(
      sample < size ? getVector(vectors, sample) : getVector(stemOnly.vectors, sample - size),
      index * DIMENSIONS,
    ),
  );
  return gathered;
}
