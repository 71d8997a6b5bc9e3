import { describe, expect, it } from 'vitest';
import {
  createRowIndices,
  splitFoldsBySource,
  splitFolds,
  type Fold,
  splitSourcesIntoFolds,
} from '../../src/core/datasets/folds.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';

const random = createSeededRandom(3);
const size = 3000;
const group = Int32Array.from({ length: size }, () => random() * 2000);
const corpus = {
  size,
  group,
  domain: group.map((id) => id % 4),
  difficulty: Float32Array.from(group, (id) => (id % 7 < 2 ? 0.8 : 0.1)),
  sources: ['a', 'b', 'c'],
  source: Int32Array.from(group, () => random() * 3),
};
const folds = splitFolds(corpus, createRowIndices(size), 5, 1);

function findLeakingRows({ train, test }: Fold) {
  const trainGroups = new Set(train.map((row) => group[row]));
  return [...test].filter((row) => trainGroups.has(group[row]));
}

describe('folds', () => {
  it('lets no stem group cross a fold, a nested fold or a leave-one-source-out split', () => {
    const innerFolds = splitFolds(corpus, folds[0].train, 3, 2);
    expect([...folds, ...innerFolds, ...splitFoldsBySource(corpus)].flatMap(findLeakingRows)).toEqual([]);
    expect(innerFolds.flatMap(({ test }) => [...test]).sort((a, b) => a - b)).toEqual([...folds[0].train]);
  });

  it('tests every row once and trains on all the others', () => {
    expect(folds.flatMap(({ test }) => [...test]).sort((a, b) => a - b)).toEqual([...createRowIndices(size)]);
    for (const { train, test } of folds) expect(train.length + test.length).toBe(size);
  });

  it("gives each fold the same number of a domain's hard questions, to within a group", () => {
    const counts = folds.map(
      ({ test }) => test.filter((row) => corpus.domain[row] === 1 && corpus.difficulty[row] > 0.5).length,
    );
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(4);
  });

  it('depends on the seed alone', () => {
    expect(splitFolds(corpus, createRowIndices(size), 5, 1)).toEqual(folds);
    expect(splitFolds(corpus, createRowIndices(size), 5, 2)).not.toEqual(folds);
  });

  it('makes no empty fold when groups are few', () => {
    expect(splitFolds(corpus, Int32Array.of(0, 1), 5, 1)).toHaveLength(2);
  });
});

it('deals sources into folds by size, and trains on no group of a held-out source', () => {
  const corpus = { source: Int32Array.of(0, 0, 0, 1, 1, 2), group: Int32Array.of(0, 1, 2, 2, 3, 4) };
  const folds = splitSourcesIntoFolds(corpus, createRowIndices(6), 2);
  expect(folds.map(({ train, test }) => [[...train], [...test]])).toEqual([
    [[4], [0, 1, 2, 5]],
    [
      [0, 1, 5],
      [3, 4],
    ],
  ]);
});
