import { createSeededRandom, shuffleInPlace } from '../math/random.ts';
import { groupBy } from '../math/records.ts';
import { HARD_THRESHOLD } from '../prompts/question.ts';
import type { Corpus } from './corpus.ts';

/** Corpus row indices, in ascending order. */
export interface Fold {
  train: Int32Array;
  test: Int32Array;
}

export const createRowIndices = (size: number): Int32Array => new Int32Array(size).map((_, row) => row);

/**
 * Stratified group k-fold: splits `rows` into `foldCount` folds, grouped by stem and stratified by domain and by
 * `HARD_THRESHOLD`. For nested cross-validation, split a fold's `train` again. Returns fewer folds when there
 * are fewer groups than `foldCount`.
 */
export function splitFolds(
  { group, domain, difficulty }: Pick<Corpus, 'group' | 'domain' | 'difficulty'>,
  rows: Int32Array,
  foldCount: number,
  seed: number,
): Fold[] {
  const groups = new Map<number, { id: number; domain: number; size: number; sum: number }>();
  for (const row of rows) {
    const entry = groups.get(group[row]) ?? { id: group[row], domain: domain[row], size: 0, sum: 0 };
    groups.set(entry.id, entry);
    entry.size++;
    entry.sum += difficulty[row];
  }
  const foldSizes = new Array<number>(foldCount).fill(0);
  const strata = new Map<number, number[]>();
  const foldByGroup = new Map<number, number>();
  for (const { id, domain, size, sum } of shuffleInPlace([...groups.values()], createSeededRandom(seed))) {
    const stratum = 2 * domain + Number(sum / size > HARD_THRESHOLD);
    const sizes = strata.get(stratum) ?? new Array<number>(foldCount).fill(0);
    strata.set(stratum, sizes);
    let smallestFold = 0;
    for (let fold = 1; fold < foldCount; fold++) {
      if ((sizes[fold] - sizes[smallestFold] || foldSizes[fold] - foldSizes[smallestFold]) < 0)
        smallestFold = fold;
    }
    sizes[smallestFold] += size;
    foldSizes[smallestFold] += size;
    foldByGroup.set(id, smallestFold);
  }
  return foldSizes
    .map((_, fold) => ({
      train: rows.filter((row) => foldByGroup.get(group[row]) !== fold),
      test: rows.filter((row) => foldByGroup.get(group[row]) === fold),
    }))
    .filter(({ test }) => test.length > 0);
}

/**
 * Leave-one-source-out folds, in the order of `sources`. Training rows exclude every stem group of the held-out
 * source.
 */
export function splitFoldsBySource({
  size,
  group,
  source,
  sources,
}: Pick<Corpus, 'size' | 'group' | 'source' | 'sources'>): Fold[] {
  const rows = createRowIndices(size);
  return sources.map((_, heldOutSource) => {
    const test = rows.filter((row) => source[row] === heldOutSource);
    const groups = new Set(test.map((row) => group[row]));
    return { train: rows.filter((row) => !groups.has(group[row])), test };
  });
}

/**
 * Deals the sources of `rows` into `foldCount` folds, in order of size. A fold tests on its sources together, and
 * trains on no group of theirs.
 */
export function splitSourcesIntoFolds(
  { source, group }: Pick<Corpus, 'source' | 'group'>,
  rows: Int32Array,
  foldCount: number,
): Fold[] {
  const sources = [...groupBy(rows, (row) => source[row])]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([index]) => index);
  return Array.from({ length: Math.min(foldCount, sources.length) }, (_, fold) => {
    const testSources = new Set(sources.filter((_, rank) => rank % foldCount === fold));
    const test = rows.filter((row) => testSources.has(source[row]));
    const testGroups = new Set(test.map((row) => group[row]));
    return { train: rows.filter((row) => !testGroups.has(group[row])), test };
  });
}
