import type { Corpus, NeighborLists } from '../datasets/corpus.ts';
import type { Fold } from '../datasets/folds.ts';
import { voteDomain } from '../scoring/domain-vote.ts';

/**
 * The rows on which parameters are evaluated: a partition's questions, followed by any OOD prompts, which are
 * never neighbors and whose labels are ignored.
 */
export interface Population extends Pick<Corpus, 'difficulty' | 'group' | 'source' | 'domain' | 'domains'> {
  questions: number;
  /** 1 where most of the models that answered the question failed it. */
  mostFailed: Uint8Array;
  lists: NeighborLists;
}

/** Labels of a set of questions. Scores at indices beyond these arrays belong to OOD prompts. */
export interface Labels {
  difficulty: Float32Array;
  source: Int32Array;
  mostFailed: Uint8Array;
}

/** An ascending subset of a population's rows, each with its `found` nearest neighbors among the allowed questions. */
export interface Sample {
  rows: Int32Array;
  truth: Labels;
  width: number;
  found: Uint8Array;
  similarity: Float32Array;
  difficulty: Float32Array;
  /** The result of the neighbor vote, as at prediction time; a question's domain label is never used. */
  domain: Int32Array;
}

/** Finds the `width` nearest `candidates` for each of `rows`, as population row indices. */
export type NeighborSearch = (
  rows: Int32Array,
  candidates: Int32Array,
  width: number,
) => Promise<NeighborLists>;

/** `indices` must be ascending, so that questions precede OOD prompts. */
export function gatherLabels(
  { difficulty, source, mostFailed }: Labels,
  indices: Int32Array,
  questionCount = difficulty.length,
): Labels {
  const labeledIndices = indices.filter((index) => index < questionCount);
  const labels = {
    difficulty: new Float32Array(labeledIndices.length),
    source: labeledIndices.map((index) => source[index]),
    mostFailed: new Uint8Array(labeledIndices.length),
  };
  labeledIndices.forEach((sourceIndex, index) => {
    labels.difficulty[index] = difficulty[sourceIndex];
    labels.mostFailed[index] = mostFailed[sourceIndex];
  });
  return labels;
}

/** The questions of `sample` at the ascending `indices`. */
export function gatherSample(sample: Sample, indices: Int32Array): Sample {
  const { width } = sample;
  const gatherNeighbors = (values: Float32Array) => {
    const gathered = new Float32Array(indices.length * width);
    indices.forEach((row, index) =>
      gathered.set(values.subarray(row * width, (row + 1) * width), index * width),
    );
    return gathered;
  };
  return {
    rows: indices.map((index) => sample.rows[index]),
    truth: gatherLabels(sample.truth, indices),
    width,
    found: Uint8Array.from(indices, (index) => sample.found[index]),
    similarity: gatherNeighbors(sample.similarity),
    difficulty: gatherNeighbors(sample.difficulty),
    domain: indices.map((index) => sample.domain[index]),
  };
}

/** The test rows of all `folds`, each with neighbors from only that fold's training rows. */
export async function buildTuningSample(
  population: Population,
  folds: Fold[],
  width: number,
  searchNeighbors: NeighborSearch,
): Promise<Sample> {
  const { questions: questionCount, lists } = population;
  const isTested = new Uint8Array(population.group.length);
  for (const { test } of folds) for (const row of test) isTested[row] = 1;
  const rows = Int32Array.from(isTested.keys()).filter((row) => isTested[row]);
  const sampleIndexByRow = new Int32Array(isTested.length);
  rows.forEach((row, sampleIndex) => (sampleIndexByRow[row] = sampleIndex));

  const sample: Sample = {
    rows,
    truth: gatherLabels(population, rows, questionCount),
    width,
    found: new Uint8Array(rows.length),
    similarity: new Float32Array(rows.length * width),
    difficulty: new Float32Array(rows.length * width),
    domain: new Int32Array(rows.length),
  };
  const domains = new Int32Array(width);

  /**
   * Copies the allowed neighbors of `row` into `sample`. Returns false if the list ran out, so that a new search
   * could find more.
   */
  function copyNeighbors(
    row: number,
    neighborLists: NeighborLists,
    listIndex: number,
    isAllowed: Uint8Array,
  ): boolean {
    const sampleIndex = sampleIndexByRow[row];
    const start = sampleIndex * width;
    const end = (listIndex + 1) * neighborLists.width;
    let neighborCount = 0;
    let index = listIndex * neighborLists.width;
    for (; index < end && neighborCount < width && neighborLists.rows[index] >= 0; index++) {
      const neighbor = neighborLists.rows[index];
      if (!isAllowed[neighbor]) continue;
      sample.similarity[start + neighborCount] = neighborLists.similarity[index];
      sample.difficulty[start + neighborCount] = population.difficulty[neighbor];
      domains[neighborCount++] = population.domain[neighbor];
    }
    // A row without neighbors is treated as having one with similarity 0 and difficulty 0.
    sample.found[sampleIndex] = Math.max(1, neighborCount);
    if (neighborCount > 0)
      sample.domain[sampleIndex] = voteDomain(
        sample.similarity.subarray(start, start + neighborCount),
        (rank) => domains[rank],
      );
    return neighborCount === width || index < end;
  }

  for (const { train, test } of folds) {
    const candidates = train.filter((row) => row < questionCount);
    const isAllowed = new Uint8Array(questionCount);
    for (const row of candidates) isAllowed[row] = 1;
    const incompleteRows = test.filter((row) => !copyNeighbors(row, lists, row, isAllowed));
    if (incompleteRows.length === 0) continue;
    const searchedLists = await searchNeighbors(incompleteRows, candidates, width);
    incompleteRows.forEach((row, listIndex) => copyNeighbors(row, searchedLists, listIndex, isAllowed));
  }
  return sample;
}
