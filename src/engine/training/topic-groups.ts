import { DIMENSIONS, gatherVectors, type Corpus } from '../../core/datasets/corpus.ts';
import { createSeededRandom, shuffleInPlace } from '../../core/math/random.ts';
import { groupBy } from '../../core/math/records.ts';
import { computeNormalizedMean } from '../encoders/embedder.ts';
import { computeNeighborLists } from '../vector-index/neighbor-lists.ts';

/** Clusters smaller than `MIN_CLUSTER_SIZE` are dropped, which leaves about ten questions per group. */
const QUESTIONS_PER_SEED = 8.5;
const MIN_CLUSTER_SIZE = 4;
const MIN_ITERATIONS = 5;

export interface TopicGroups {
  /** The corpus rows of each group, all from one source, domain and task kind. */
  members: number[][];
  /** L2-normalized centroids. */
  vectors: Float32Array;
  difficulty: Float32Array;
  source: Int32Array;
  domain: Int32Array;
  kind: Corpus['kind'];
}

function computeCentroids(vectors: Float32Array, members: number[][]): Float32Array {
  const centroids = new Float32Array(members.length * DIMENSIONS);
  members.forEach((rows, index) =>
    centroids.set(computeNormalizedMean(gatherVectors(vectors, rows)), index * DIMENSIONS),
  );
  return centroids;
}

export async function clusterTopicGroups(corpus: Corpus, rows: Int32Array): Promise<TopicGroups> {
  const strata = groupBy(rows, (row) => `${corpus.source[row]} ${corpus.domain[row]} ${corpus.kind[row]}`);
  const members: number[][] = [];
  for (const stratum of strata.values()) members.push(...(await runSphericalKMeans(corpus.vectors, stratum)));
  return {
    members,
    vectors: computeCentroids(corpus.vectors, members),
    difficulty: Float32Array.from(
      members,
      (group) => group.reduce((sum, row) => sum + corpus.difficulty[row], 0) / group.length,
    ),
    source: Int32Array.from(members, ([row]) => corpus.source[row]),
    domain: Int32Array.from(members, ([row]) => corpus.domain[row]),
    kind: members.map(([row]) => corpus.kind[row]),
  };
}

async function runSphericalKMeans(vectors: Float32Array, rows: number[]): Promise<number[][]> {
  const queries = { vectors: gatherVectors(vectors, rows) };
  const seeds = shuffleInPlace([...rows], createSeededRandom(1)).slice(
    0,
    Math.ceil(rows.length / QUESTIONS_PER_SEED),
  );
  let members = seeds.map((row) => [row]);
  for (let iteration = 0; members.length > 1; iteration++) {
    const nearest = await computeNeighborLists({ vectors: computeCentroids(vectors, members) }, queries, {
      width: 1,
    });
    const assigned = members.map((): number[] => []);
    nearest.rows.forEach((group, index) => assigned[group].push(rows[index]));
    // `MIN_CLUSTER_SIZE` is not enforced in the first iterations, so that small clusters can grow.
    members = assigned.filter(
      ({ length }) => length >= (iteration < MIN_ITERATIONS / 2 ? 1 : MIN_CLUSTER_SIZE),
    );
    if (iteration >= MIN_ITERATIONS && members.length === assigned.length) return members;
  }
  return [rows];
}
