import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  createRowLookup,
  getModelScores,
  countOutcomes,
  type Catalog,
} from '../../src/core/explore/catalog.ts';
import { computeFailuresByDomain, rankWeakestDomains } from '../../src/core/explore/failures.ts';
import { filterRows, sortRowsByKey, type Filter } from '../../src/core/explore/filter.ts';
import { findMissedByStrongest } from '../../src/core/explore/missed.ts';
import { isInRegion, interpolateMapPosition } from '../../src/core/explore/placement.ts';
import { extractMapTopics } from '../../src/core/explore/topics.ts';
import { computeGroupTotals } from '../../src/core/explore/totals.ts';
import { buildOutcomeTable } from '../../src/engine/bank/corpus.ts';

const ANSWERS: Record<string, number>[] = [
  {},
  { a: 0, b: 0, c: 0, d: 1 },
  { a: 1, b: 0, c: 0, d: 0 },
  { a: 0, b: 0.25, d: 0.5 },
  { a: 0, b: 0, c: 0 },
];

/** A topic group of ten, then four questions. The source "mine" only repeats the second row. */
const catalog: Catalog = {
  revision: '1',
  ids: Int32Array.of(-7, 3, 4, 9, 12),
  questions: Int32Array.of(10, 1, 1, 1, 1),
  difficulty: Float32Array.of(0.3, 0.8, 0.6, 0.7, 0.95),
  sources: ['exam', 'mine', 'quiz'],
  source: Int32Array.of(0, 0, 2, 2, 2),
  domains: ['law', 'math'],
  domain: Int32Array.of(0, 0, 1, 1, 0),
  kind: Int8Array.of(0, 0, 1, -1, 1),
  repeats: [{ row: 1, source: 1 }],
  outcomes: buildOutcomeTable(5, (row) => Object.entries(ANSWERS[row])),
};
const allRowIndices = Int32Array.of(0, 1, 2, 3, 4);
const getFilteredRows = (filter: Filter) => [...filterRows(catalog, allRowIndices, filter)];

describe('the catalog', () => {
  it('finds the row of a group or a question, and none for an unknown id', () => {
    expect([-7, 12, 5, 0, -8, 13].map(createRowLookup(catalog))).toEqual([0, 4, -1, -1, -1, -1]);
  });

  it('distinguishes a question that a model failed from one that it was not run on', () => {
    expect([...getModelScores(catalog, 'c')]).toEqual([NaN, 0, 0, NaN, 0]);
  });

  it('counts a score of 0.5 as a pass', () => {
    expect(countOutcomes(catalog.outcomes, 3)).toEqual({ answered: 3, failed: 2 });
  });

  it('weighs a topic group by its questions, and counts a repeat for its own source too', () => {
    expect(computeGroupTotals(catalog, 'source')).toEqual([
      { name: 'exam', questions: 11, meanDifficulty: expect.closeTo(3.8 / 11), models: 4 },
      { name: 'mine', questions: 1, meanDifficulty: expect.closeTo(0.8), models: 4 },
      { name: 'quiz', questions: 3, meanDifficulty: expect.closeTo(0.75), models: 4 },
    ]);
    expect(computeGroupTotals(catalog, 'domain').map(({ questions }) => questions)).toEqual([12, 2]);
  });
});

describe('filters', () => {
  it('keep the rows that pass all of them', () => {
    expect(getFilteredRows({ source: 'quiz', domain: 'math' })).toEqual([2, 3]);
    expect(getFilteredRows({ kind: 'obscure fact' })).toEqual([2, 4]);
    expect(getFilteredRows({ model: 'd' })).toEqual([1, 2, 3]);
    expect(getFilteredRows({ model: 'd', outcome: 'failed' })).toEqual([2]);
    expect(getFilteredRows({ model: 'd', outcome: 'passed' })).toEqual([1, 3]);
  });

  it('find a question under a source that only added outcomes to it', () => {
    expect(getFilteredRows({ source: 'mine' })).toEqual([1]);
  });

  it('leave a difficulty on the boundary of two levels in the lower', () => {
    expect(getFilteredRows({ level: 'MINIMAL' })).toEqual([0]);
    expect(getFilteredRows({ level: 'MODERATE' })).toEqual([2, 3]);
  });

  it('keep nothing for an unknown name', () => {
    expect([{ source: 'x' }, { domain: 'x' }, { model: 'x' }].flatMap(getFilteredRows)).toEqual([]);
  });
});

it('orders rows as a stable sort does, in either direction', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 20 })), fc.boolean(), (steps, descending) => {
      const rows = [...steps.keys()].reverse();
      const expected = rows.toSorted((a, b) => (descending ? -1 : 1) * (steps[a] - steps[b]));
      expect([...sortRowsByKey(Int32Array.from(rows), (row) => steps[row] / 20, descending)]).toEqual(
        expected,
      );
    }),
    { seed: 1 },
  );
});

describe('observed failures', () => {
  it('are counted by domain, partial outcomes in part', () => {
    expect(computeFailuresByDomain(catalog, allRowIndices).get('b')).toEqual({
      overall: {
        answered: 4,
        failureRate: 3.75 / 4,
        othersRate: expect.closeTo((2 / 3 + 2 / 3 + 0.75 + 1) / 4),
      },
      byDomain: [
        { answered: 2, failureRate: 1, othersRate: expect.closeTo((2 / 3 + 1) / 2) },
        { answered: 2, failureRate: 0.875, othersRate: expect.closeTo((2 / 3 + 0.75) / 2) },
      ],
    });
  });

  it('are compared with other models only where those answered the same questions', () => {
    const outcomes = buildOutcomeTable(5, (row) => Object.entries(row === 2 ? { b: 0 } : ANSWERS[row]));
    const byDomain =
      computeFailuresByDomain({ ...catalog, outcomes }, allRowIndices).get('b')?.byDomain ?? [];
    expect(byDomain.map(({ othersRate }) => othersRate)).toEqual([expect.closeTo(5 / 6), null]);
  });

  it('leave out a model that answered none of the rows', () => {
    expect([...computeFailuresByDomain(catalog, Int32Array.of(3)).keys()]).toEqual(['a', 'b', 'd']);
  });

  it('do not call a domain weakest on too few answers', () => {
    const createFailureRecord = (answered: number, failureRate: number) => ({
      answered,
      failureRate,
      othersRate: null,
    });
    const byDomain = [
      createFailureRecord(2, 1),
      createFailureRecord(50, 0.2),
      createFailureRecord(0, NaN),
      createFailureRecord(10, 0.6),
    ];
    const ranked = rankWeakestDomains(['thin', 'easy', 'unseen', 'weak'], {
      overall: createFailureRecord(62, 0.3),
      byDomain,
    });
    expect(ranked.map(({ domain }) => domain)).toEqual(['weak', 'easy', 'thin']);
  });
});

it('lists what the strongest models to answer all missed, whatever weaker ones did', () => {
  const rankModels = (...names: string[]) => names.map((name, index) => ({ name, ability: -index }));
  const { rows, misses } = findMissedByStrongest(catalog, allRowIndices, rankModels('a', 'b', 'c', 'd'), 2);
  expect([...rows]).toEqual([1, 4, 3]);
  expect([...misses]).toEqual([0, 3, 0, 2, 3]);
  expect([...findMissedByStrongest(catalog, allRowIndices, rankModels('d', 'c', 'b', 'a'), 3).rows]).toEqual([
    2, 4,
  ]);
});

describe('the map', () => {
  const points = Float32Array.of(0.9, 0.9, 0.1, 0.1, 0.12, 0.1);

  it('places a text in the cluster with the most weight, not in the gap between two', () => {
    expect(interpolateMapPosition(points, [0, 1, 2], [0.7, 0.69, 0.69])).toEqual([
      expect.closeTo(0.11),
      expect.closeTo(0.1),
    ]);
    expect(interpolateMapPosition(points, [0, 1, 2], [1, 0.6, 0.6])).toEqual([
      expect.closeTo(0.9),
      expect.closeTo(0.9),
    ]);
  });

  it('labels a region with the words that are common there and rare elsewhere', () => {
    const texts = Array.from({ length: 40 }, (_, index) =>
      index < 3 ? 'Which enzyme \\mathrm' : 'Which court',
    );
    const positions = Float32Array.from(texts.flatMap((_, index) => (index < 3 ? [0.1, 0.2] : [0.9, 0.9])));
    const topics = extractMapTopics(texts, positions).filter(({ place: position }) => position[0] < 0.5);
    expect(topics.map(({ text }) => text)).toEqual(['enzyme', 'enzyme']);
    expect(topics[0].place).toEqual([expect.closeTo(0.1), expect.closeTo(0.2)]);
  });

  it('selects the same box from either pair of corners', () => {
    expect(
      [0, 1, 2].map((row) =>
        isInRegion(
          [
            [0.11, 0],
            [0, 0.5],
          ],
          points,
          row,
        ),
      ),
    ).toEqual([false, true, false]);
  });
});
