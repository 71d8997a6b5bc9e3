import { DIMENSIONS, getVector, type NeighborLists } from '../../../core/datasets/corpus.ts';
import { createRowIndices, splitFoldsBySource, type Fold } from '../../../core/datasets/folds.ts';
import { HARD_THRESHOLD } from '../../../core/prompts/question.ts';
import { MIN_SOURCE_QUESTIONS, type ObjectiveName } from '../../../core/tuning/objectives.ts';
import { groupIndicesByValue } from '../../../core/tuning/sample-scorer.ts';
import type { Population, NeighborSearch } from '../../../core/tuning/sample.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { BankAccess } from '../../bank/access.ts';
import { loadCorpus, loadLabels, loadVectors, type CorpusLabels } from '../../bank/corpus.ts';
import type { Partition } from '../../bank/schema.ts';
import { getCachedNeighborLists } from '../../bank/cached-neighbor-lists.ts';
import type { DownloadAccess } from '../../datasets/access.ts';
import { loadOodPrompts } from '../../datasets/ood/prompts.ts';
import { computeNeighborLists } from '../../vector-index/neighbor-lists.ts';
import { getTuningRevision } from './revision.ts';

/** With fewer groups, an outer fold would be too small to evaluate. */
const MIN_GROUP_COUNT = 30;
/** An inner fold retains about half of a neighbor list, and k is at most 50. */
const CROSS_SOURCE_NEIGHBOR_COUNT = 160;

export interface PopulationOptions {
  layer: Partition;
  /** If true, neighbors come only from other sources. */
  acrossSources: boolean;
  withOutside: boolean;
}

export function getPopulationOptions(partition: Partition, objective: ObjectiveName): PopulationOptions {
  return { layer: partition, acrossSources: objective === 'sources', withOutside: objective === 'caution' };
}

/** Reads only labels and stored neighbor lists. Vectors are loaded if a list is missing or too short. */
export async function loadPopulation(
  context: BankAccess & DownloadAccess,
  { layer: partition, acrossSources, withOutside: includeOod }: PopulationOptions,
  report: ReportProgress,
): Promise<{ population: Population; searchAgain: NeighborSearch }> {
  const { bank, cache } = context;
  report({ step: 'Loading the questions' });
  const [revision, labels] = bank.transaction(
    () => [getTuningRevision(bank, partition), loadLabels(bank, partition)] as const,
  )();
  assertEnoughData(labels, acrossSources);
  const questionRows = createRowIndices(labels.size);
  const oodVectors = includeOod ? (await loadOodPrompts(context, report)).vectors : new Float32Array();

  function loadRowVectors(rows: Int32Array): Float32Array {
    // An OOD prompt has no id, so its slot is left empty and filled below.
    const vectors = loadVectors(
      bank,
      rows.map((row) => labels.ids[row] ?? -1),
    );
    rows.forEach(
      (row, index) =>
        row >= labels.size && vectors.set(getVector(oodVectors, row - labels.size), index * DIMENSIONS),
    );
    return vectors;
  }

  async function searchFolds(folds: Fold[], rows: Int32Array, width: number): Promise<NeighborLists> {
    const lists = {
      width,
      rows: new Int32Array(rows.length * width).fill(-1),
      similarity: new Float32Array(rows.length * width),
    };
    const indexByRow = new Map(Array.from(rows, (row, rowIndex) => [row, rowIndex]));
    let done = 0;
    for (const { train, test } of folds.filter(({ test }) => test.length > 0)) {
      const onDone = (foldDone: number) =>
        report({ step: 'Finding neighbours', done: done + foldDone, total: rows.length });
      const neighbors = await computeNeighborLists(
        { vectors: loadRowVectors(train) },
        { vectors: loadRowVectors(test) },
        { width, onDone },
      );
      const neighborRows = neighbors.rows.map((index) => train[index] ?? -1);
      test.forEach((row, index) => {
        const offset = (indexByRow.get(row) ?? 0) * width;
        lists.rows.set(neighborRows.subarray(index * width, (index + 1) * width), offset);
        lists.similarity.set(neighbors.similarity.subarray(index * width, (index + 1) * width), offset);
      });
      done += test.length;
    }
    return lists;
  }

  const searchNeighbors: NeighborSearch = (rows, candidateRows, width) => {
    if (!acrossSources) return searchFolds([{ train: candidateRows, test: rows }], rows, width);
    const [queryRows, allowedRows] = [new Set(rows), new Set(candidateRows)];
    const folds = splitFoldsBySource(labels).map(({ train, test }) => ({
      train: train.filter((row) => allowedRows.has(row)),
      test: test.filter((row) => queryRows.has(row)),
    }));
    return searchFolds(folds, rows, width);
  };

  let lists = acrossSources
    ? await cache.getOrCompute(`other-source-neighbours-${partition}`, revision, () =>
        searchNeighbors(questionRows, questionRows, CROSS_SOURCE_NEIGHBOR_COUNT),
      )
    : (await getCachedNeighborLists(cache, partition, revision, () => loadCorpus(bank, partition), report))
        .neighbors;
  const oodRows = createRowIndices(oodVectors.length / DIMENSIONS).map((index) => labels.size + index);
  if (includeOod) {
    const oodLists = await cache.getOrCompute(`outside-neighbours-${partition}`, revision, () =>
      searchNeighbors(oodRows, questionRows, lists.width),
    );
    lists = {
      width: lists.width,
      rows: concatTypedArrays(lists.rows, oodLists.rows),
      similarity: concatTypedArrays(lists.similarity, oodLists.similarity),
    };
  }

  const population: Population = {
    questions: labels.size,
    lists,
    domains: labels.domains,
    source: labels.source,
    mostFailed: Uint8Array.from(labels.successRate, (rate) => Number(1 - rate > HARD_THRESHOLD)),
    // Each OOD prompt is a separate group, and together they form one stratum of the folds.
    group: concatTypedArrays(labels.group, oodRows),
    domain: concatTypedArrays(
      labels.domain,
      oodRows.map(() => labels.domains.length),
    ),
    difficulty: concatTypedArrays(labels.difficulty, new Float32Array(oodRows.length)),
  };
  return { population, searchAgain: searchNeighbors };
}

function concatTypedArrays<TypedArray extends Int32Array | Float32Array>(
  first: TypedArray,
  second: TypedArray,
): TypedArray {
  const result = new (first.constructor as new (length: number) => TypedArray)(first.length + second.length);
  result.set(first);
  result.set(second, first.length);
  return result;
}

function assertEnoughData({ group, source, sources }: CorpusLabels, acrossSources: boolean): void {
  const groupCount = new Set(group).size;
  if (groupCount < MIN_GROUP_COUNT) {
    throw new TogmalError(
      'invalid-input',
      `Tuning needs at least ${MIN_GROUP_COUNT} different questions with measured results, and there are ${groupCount}.`,
    );
  }
  if (
    acrossSources &&
    groupIndicesByValue(source, sources.length).filter(({ length }) => length >= 2 * MIN_SOURCE_QUESTIONS)
      .length < 2
  ) {
    throw new TogmalError(
      'invalid-input',
      `Leaving a source out needs two sources of at least ${2 * MIN_SOURCE_QUESTIONS} questions. Choose another objective.`,
    );
  }
}
