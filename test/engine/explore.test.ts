import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { DIMENSIONS } from '../../src/core/datasets/corpus.ts';
import { getModelScores } from '../../src/core/explore/catalog.ts';
import { computeGroupTotals } from '../../src/core/explore/totals.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { BANK_FORMAT } from '../../src/engine/bank/schema.ts';
import { createSourceWriter } from '../../src/engine/bank/write-questions.ts';
import { computeNormalizedMean } from '../../src/engine/encoders/embedder.ts';
import { computeLandmarkLayout, projectRows } from '../../src/engine/features/explore/layout.ts';
import { findMatchingQuestionIds, parseSearchTerms } from '../../src/engine/bank/text-search.ts';
import { openDatabase } from '../../src/engine/storage/database.ts';
import { createTestEngine } from '../support/engine.ts';
import { createTempFile, createTempDirectory } from '../support/files.ts';
import { fetchTinyBank } from '../support/tiny-bank.ts';
import { TINY_FILES } from '../support/tiny-sources.ts';

describe('full-text search', () => {
  const db = openDatabase(':memory:', BANK_FORMAT);
  const findQuestionIds = (text: string) => findMatchingQuestionIds(db, parseSearchTerms(text));

  beforeAll(() => {
    const writer = createSourceWriter(db, 'mine', 'own');
    const addPrompt = (prompt: string) =>
      writer.addQuestion({
        prompt,
        key: '',
        domain: '',
        identity: '',
        stem: '',
        difficulty: 0,
        successRate: 1,
        modelsTested: 1,
        vector: new Float32Array(),
      });
    [
      'A harmonic oscillator at rest',
      'Is the oscillator NOT harmonic?',
      'Cafés near the prompt: "x"',
    ].forEach(addPrompt);
    // Removed sources leave gaps in the ids.
    db.exec('UPDATE sqlite_sequence SET seq = 24999');
    ['harmonic series', 'harmonic mean'].forEach(addPrompt);
    db.exec('UPDATE sqlite_sequence SET seq = 9000000');
    ['harmonic motion', 'C++17 templates', 'Is c# typed?', 'Pick one\nC. abc++'].forEach(addPrompt);
  });

  it('requires every word, in any inflection, and a quoted phrase in its order', async () => {
    expect(await findQuestionIds('Oscillators harmonic')).toEqual([1, 2]);
    expect(await findQuestionIds('“harmonic oscillators”')).toEqual([1]);
    expect(await findQuestionIds('cafe')).toEqual([3]);
  });

  it('finds each match once, however far apart the ids are', async () => {
    expect(await findQuestionIds('harmonic')).toEqual([1, 2, 25_000, 25_001, 9_000_001]);
  });

  it('completes a last word that no question has', async () => {
    expect(await findQuestionIds('harmonic osci')).toEqual([1, 2]);
    expect(await findQuestionIds('osci harmonic')).toEqual([]);
  });

  it('treats FTS5 query syntax as literal words', async () => {
    expect(await findQuestionIds('oscillator NOT harmonic')).toEqual([2]);
    expect(await findQuestionIds('rest OR series')).toEqual([]);
    expect(await findQuestionIds('prompt: NEAR(^x*')).toEqual([3]);
    expect(await findQuestionIds('-rest "')).toEqual([1]);
  });

  it('keeps the suffix of C++ and C#', async () => {
    expect(await findQuestionIds('c++')).toEqual([9_000_002]);
    expect(await findQuestionIds('typed C#')).toEqual([9_000_003]);
  });

  it('accepts any text', async () => {
    const fragment = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('"', "'", '*', '\0', '\u0301', 'AND', '{', '(', ' ', 'rest', 'c++'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(fragment), async (fragments) =>
        Array.isArray(await findQuestionIds(fragments.join(''))),
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

it('separates topic clusters, and projects additional rows into their own cluster', async () => {
  const random = createSeededRandom(1);
  const vectors = Array.from({ length: 600 }, (_, row) =>
    computeNormalizedMean(
      Float32Array.from({ length: DIMENSIONS }, (_, axis) => (axis === row % 4 ? 6 : random() - 0.5)),
    ),
  );
  const getRowVectors = (rows: Int32Array) =>
    Float32Array.from([...rows].flatMap((row) => [...vectors[row]]));
  const landmarks = await computeLandmarkLayout(300, getRowVectors, () => undefined);
  const points = await projectRows(Int32Array.from(vectors.keys()), landmarks, getRowVectors);

  const computeDistance = (a: number, b: number) =>
    Math.hypot(points[2 * a] - points[2 * b], points[2 * a + 1] - points[2 * b + 1]);
  const findNearestRows = (row: number) =>
    [...vectors.keys()].sort((a, b) => computeDistance(row, a) - computeDistance(row, b)).slice(0, 20);
  const outliers = [...vectors.keys()].filter((row) =>
    findNearestRows(row).some((other) => other % 4 !== row % 4),
  );
  expect(outliers).toEqual([]);
  expect(Math.max(...points.map((value) => Math.abs(value - 0.5)))).toBeCloseTo(0.5, 1);
});

const RESULTS =
  'prompt,domain,our-model\nWhat is the capital of Peru?,geography,0\nWhat is the capital of Spain?,geography,1\n';

async function importUserResults(engine) {
  await engine.call('import.run', { files: [engine.files.add(createTempFile('mine.csv', RESULTS))] });
}

it('follows a full bank through an import and a removal, without moving the map', async () => {
  const engine = createTestEngine();
  await fetchTinyBank(engine.home, createTempDirectory(TINY_FILES));
  const before = await engine.call('explore.map', {});
  await importUserResults(engine);
  const catalog = await engine.call('explore.catalogue', {});
  const after = await engine.call('explore.map', {});

  expect(computeGroupTotals(catalog, 'source').map(({ name, questions }) => [name, questions])).toEqual([
    ['mine', 2],
    ['tiny-places', 60],
    ['tiny-primes', 60],
  ]);
  const { ids } = await engine.call('explore.search', { text: 'capital of peru', by: 'words' });
  const rows = [...ids].map((id) => catalog.ids.indexOf(id)).filter((row) => row >= 0);
  expect(rows.map((row) => getModelScores(catalog, 'our-model')[row])).toEqual([0]);

  expect(after.revision).toBe(catalog.revision);
  expect(after.revision).not.toBe(before.revision);
  expect(after.points.slice(0, 240)).toEqual(before.points);
  const computeDistanceToSpain = (row: number) =>
    Math.hypot(after.points[2 * row] - after.points[240], after.points[2 * row + 1] - after.points[241]);
  const [nearest] = [...Array(120).keys()].sort(
    (a, b) => computeDistanceToSpain(a) - computeDistanceToSpain(b),
  );
  expect(catalog.sources[catalog.source[nearest]]).toBe('tiny-places');

  const similar = await engine.call('explore.search', {
    text: 'seat of the Spanish government',
    by: 'meaning',
  });
  const getExcerpts = () => engine.call('explore.excerpts', { ids: [similar.ids[0]] });
  expect(await getExcerpts()).toEqual([
    { text: 'What is the capital of Spain?', answer: null, isGuess: false },
  ]);
  await engine.call('bank.remove', { source: 'mine' });
  expect(await getExcerpts()).toEqual([null]);
  expect((await engine.call('explore.catalogue', {})).ids).toHaveLength(120);
}, 120_000);

it('lists, searches and exports the summary’s topic groups together with the user’s questions', async () => {
  const engine = createTestEngine();
  await importUserResults(engine);
  const { summary } = await engine.call('bank.info', {});
  const catalog = await engine.call('explore.catalogue', {});
  expect(catalog.ids).toHaveLength(summary.groups + 2);
  expect(catalog.questions.reduce((a, b) => a + b)).toBe(summary.questions + 2);

  const { ids } = await engine.call('explore.search', { text: 'Capital', by: 'words' });
  const path = join(createTempDirectory(), 'found.csv');
  await engine.call('explore.exportGroups', { file: engine.files.add(path), ids: ids.toReversed() });
  const rows = parse(readFileSync(path), { columns: true }) as Record<string, string>[];
  expect(rows).toHaveLength(ids.length);
  expect(rows.slice(0, 3).map(({ kind }) => kind)).toEqual(['question', 'question', 'topic group']);
  expect(rows.filter(({ text }) => !text.includes('capital'))).toEqual([]);
}, 120_000);
