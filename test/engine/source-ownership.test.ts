import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { beforeEach, expect, it } from 'vitest';
import { listQuestions, listRowIds } from '../../src/engine/bank/listings.ts';
import { listModelMerges } from '../../src/engine/bank/models.ts';
import { readStoredModelNames } from '../../src/engine/bank/outcome-runs.ts';
import { QuestionReader } from '../../src/engine/bank/questions.ts';
import { TOTALS } from '../../src/engine/bank/totals.ts';
import { Context } from '../../src/engine/features/context.ts';
import { exportGroups } from '../../src/engine/features/explore/export-groups.ts';
import { runSemanticSearch } from '../../src/engine/features/explore/search.ts';
import { exportBank } from '../../src/engine/features/export/export-bank.ts';
import { readResultFiles } from '../../src/engine/features/importing/read-results.ts';
import { mergeModels, removeSource, unmergeModel } from '../../src/engine/features/importing/store/edit.ts';
import { importRows, previewImportCounts } from '../../src/engine/features/importing/store/import-rows.ts';
import { runCli } from '../support/engine.ts';
import { createTempDirectory } from '../support/files.ts';

const PROMPTS = ['Who built the Tarn bridge?', 'Spell "lantern" backwards.', 'What is 17 squared?'];
const [BRIDGE, LANTERN] = PROMPTS;
const ignoreProgress = () => undefined;

let context: Context;
beforeEach(() => {
  context = new Context({ home: createTempDirectory() }, ignoreProgress, new Map());
  return () => context.close();
});

const buildRows = (scoresByPrompt, fields = {}) =>
  Object.entries(scoresByPrompt).map(([prompt, scores]) => ({
    prompt,
    domain: 'other',
    outcomes: new Map(Object.entries(scores)),
    ...fields,
  }));
const importScores = (source: string, scoresByPrompt, rerun = false) =>
  importRows(context, { source, rows: buildRows(scoresByPrompt), rerun }, ignoreProgress);
const toScoresByModel = (outcomes) => Object.fromEntries(outcomes.map(({ model, score }) => [model, score]));

/** Scores by source, prompt and model. */
function readSources() {
  const reader = new QuestionReader(context.bank);
  const sources = {};
  for (const id of listRowIds(context.bank)) {
    const { source, prompt } = reader.getById(id);
    (sources[source] ??= {})[prompt] = toScoresByModel(reader.getRowOutcomes(id));
  }
  return sources;
}

/** Scores by prompt and model, over all sources. */
function readQuestions() {
  const reader = new QuestionReader(context.bank);
  return Object.fromEntries(
    listQuestions(context.bank).map(({ id }) => [
      reader.getById(id).prompt,
      toScoresByModel(reader.getOutcomes(id)),
    ]),
  );
}

it('replaces the outcomes and fields that a corrected file holds, keeps the rest, and counts both', async () => {
  const original = buildRows(
    { [BRIDGE]: { a: 1, b: 1, c: 1 }, [LANTERN]: { a: 0 } },
    { answer: 'x', grader: 'exact' },
  );
  await importRows(context, { source: 'run', rows: original }, ignoreProgress);
  const rows = buildRows({ [BRIDGE]: { a: 0, b: 1, d: 1 } }, { domain: 'History', answer: 'Ada' });
  const expectedCounts = { newOutcomes: 1, changedOutcomes: 1, unchangedOutcomes: 1, changedDetails: 1 };
  expect(previewImportCounts(context, 'RUN', rows)).toMatchObject(expectedCounts);
  expect(await importRows(context, { source: 'RUN', rows }, ignoreProgress)).toMatchObject(expectedCounts);
  expect(readSources()).toEqual({ run: { [BRIDGE]: { a: 0, b: 1, c: 1, d: 1 }, [LANTERN]: { a: 0 } } });
  expect(new QuestionReader(context.bank).getById(1)).toMatchObject({
    domain: 'history',
    answer: 'Ada',
    grader: 'exact',
    successRate: 0.75,
  });
});

it('keeps a success rate that two sources share when the older is removed', async () => {
  for (const source of ['old', 'new'])
    await importRows(context, { source, rows: [{ prompt: BRIDGE, successRate: 0.25 }] }, ignoreProgress);
  await removeSource(context, 'old', ignoreProgress);
  expect(listQuestions(context.bank)).toMatchObject([{ source: 'new', difficulty: 0.75 }]);
});

it('matches a simple model over random sequences of imports, reruns and removals', async () => {
  const sourceArbitrary = fc.constantFrom('jan', 'feb', 'mar');
  const scoresArbitrary = fc.dictionary(fc.constantFrom('a', 'b'), fc.constantFrom(0, 0.5, 1), {
    minKeys: 1,
  });
  const stepArbitrary = fc.record({
    action: fc.constantFrom('replace', 'replace', 'rerun', 'remove'),
    source: sourceArbitrary,
    file: fc.dictionary(fc.constantFrom(...PROMPTS), scoresArbitrary, { minKeys: 1 }),
  });
  const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
  const computeMean = (runs: number[]) => sum(runs) / runs.length;
  const mapValues = (object, transform) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, transform(value)]));

  /** Runs by source, prompt and model. */
  const expected: Record<string, Record<string, Record<string, number[]>>> = {};
  for (const { action, source, file } of await fc.sample(stepArbitrary, { seed: 7, numRuns: 60 })) {
    if (action === 'remove') {
      if (expected[source]) await removeSource(context, source, ignoreProgress);
      Reflect.deleteProperty(expected, source);
    } else {
      const counts = { newOutcomes: 0, changedOutcomes: 0, unchangedOutcomes: 0 };
      for (const [prompt, scores] of Object.entries(file)) {
        const runsByModel = ((expected[source] ??= {})[prompt] ??= {});
        for (const [model, score] of Object.entries(scores)) {
          const runs = runsByModel[model];
          const isUnchanged = runs && computeMean(runs) === score;
          counts[isUnchanged ? 'unchangedOutcomes' : runs ? 'changedOutcomes' : 'newOutcomes']++;
          if (action === 'rerun') runsByModel[model] = [...(runs ?? []), score];
          else if (!isUnchanged) runsByModel[model] = [score];
        }
      }
      expect(await importScores(source, file, action === 'rerun')).toMatchObject(counts);
    }
    expect(readSources()).toEqual(
      mapValues(expected, (rows) => mapValues(rows, (row) => mapValues(row, computeMean))),
    );

    const runCountsByMean = {};
    for (const [prompt, row] of Object.values(expected).flatMap(Object.entries)) {
      for (const [model, runs] of Object.entries<number[]>(row)) {
        const runCounts = ((runCountsByMean[prompt] ??= {})[model] ??= new Map());
        runCounts.set(computeMean(runs), Math.max(runs.length, runCounts.get(computeMean(runs)) ?? 0));
      }
    }
    const computePooledMean = (runCounts) =>
      expect.closeTo(
        sum([...runCounts].map(([mean, count]) => mean * count)) / sum([...runCounts.values()]),
        9,
      );
    expect(readQuestions()).toEqual(mapValues(runCountsByMean, (row) => mapValues(row, computePooledMean)));
    const distinctCounts = Object.values(runCountsByMean)
      .flatMap(Object.values)
      .map(({ size }) => size);
    expect(TOTALS.read(context.bank)?.outcomes ?? 0).toBe(sum(distinctCounts));
  }
});

it('undoes merges exactly, including chains and outcomes imported while merged', async () => {
  await importScores('run', { [BRIDGE]: { a: 1, b: 0, c: 0.5 } });
  await mergeModels(context, 'a', 'b', ignoreProgress);
  await mergeModels(context, 'b', 'c', ignoreProgress);
  await importScores('run', { [LANTERN]: { a: 1 } });
  expect(readQuestions()).toEqual({ [BRIDGE]: { c: 0.5 }, [LANTERN]: { c: 1 } });
  await expect(mergeModels(context, 'c', 'a', ignoreProgress)).rejects.toThrow('one model already');

  await unmergeModel(context, 'B', ignoreProgress);
  expect(listModelMerges(context.bank)).toEqual([{ from: 'a', into: 'b' }]);
  await unmergeModel(context, 'a', ignoreProgress);
  expect(readQuestions()).toEqual({ [BRIDGE]: { a: 1, b: 0, c: 0.5 }, [LANTERN]: { a: 1 } });
  await expect(unmergeModel(context, 'a', ignoreProgress)).rejects.toThrow('There are no merges');

  await removeSource(context, 'run', ignoreProgress);
  expect(readStoredModelNames(context.bank).size).toBe(0);
});

it('keeps two snapshots of one model apart, also when a later import holds only one', async () => {
  await importScores('run', { [BRIDGE]: { 'gpt-4o-2024-05-13': 0, 'gpt-4o-2024-08-06': 0 } });
  await importScores('run', { [BRIDGE]: { 'gpt-4o-2024-08-06': 1 } });
  expect(readQuestions()).toEqual({ [BRIDGE]: { 'gpt-4o-2024-05-13': 0, 'gpt-4o-2024-08-06': 1 } });
});

it('changes nothing when any of its own exports is imported', async () => {
  await importScores('jan', { [BRIDGE]: { a: 1, b: 1, nightly: 0 }, [LANTERN]: { a: 1 } });
  await importScores('jan', { [LANTERN]: { a: 0 } }, true);
  await importScores('feb', { [BRIDGE]: { a: 0, c: 1 } });
  await mergeModels(context, 'nightly', 'b', ignoreProgress);
  const path = join(createTempDirectory(), 'export.csv');
  for (const writeExport of [
    () => exportBank(context.bank, path, ignoreProgress),
    () => exportBank(context.bank, path, ignoreProgress, [1, 2]),
    () => exportGroups(context, Int32Array.of(-1, 1, 2), path),
  ]) {
    await writeExport();
    const { source, rows } = await readResultFiles([path]);
    expect(previewImportCounts(context, source, rows)).toMatchObject({
      unchanged: 3,
      unchangedOutcomes: 5,
      outcomes: 0,
    });
  }
  expect(parse(readFileSync(path), { columns: true })).toMatchObject([
    { kind: 'topic group', 'outcome:a': '' },
    { kind: 'question', text: BRIDGE, source: 'jan', 'outcome:a': '1', 'outcome:b': '0.5' },
    { kind: 'question', text: BRIDGE, source: 'feb', 'outcome:a': '0', 'outcome:c': '1' },
    { kind: 'question', text: LANTERN, source: 'jan', 'outcome:a': '0.5' },
  ]);
});

it('keeps two unlinked models near the average after five answers', async () => {
  const file = Object.fromEntries(
    [2, 3, 4, 5, 6].map((n) => [`What is ${n} cubed?`, { strong: 1, weak: 0 }]),
  );
  const { models } = await importScores('cubes', file);
  const [strong, weak] = ['strong', 'weak'].map(
    (name) => models.find((model) => model.name === name).ability,
  );
  expect(strong).toBeGreaterThan(0.3);
  expect(strong).toBeLessThan(1);
  expect(weak).toBeCloseTo(-strong);
});

it('searches by meaning among the allowed rows, however distant they are', async () => {
  const text = 'quantum harmonic oscillator';
  const nearestIds = new Set((await runSemanticSearch(context, text)).ids);
  const allowedIds = Int32Array.from({ length: 200 }, (_, index) => -1 - index).filter(
    (id) => !nearestIds.has(id),
  );
  expect(allowedIds.length).toBeGreaterThan(0);
  expect((await runSemanticSearch(context, text, allowedIds)).ids.toSorted()).toEqual(allowedIds.toSorted());
});

it('averages with --rerun, and lists and undoes a merge, from the command line', async () => {
  const directory = createTempDirectory({
    'first.csv': `prompt,bot,bot-b\n${BRIDGE},1,1\n`,
    'second.csv': `prompt,bot,bot-b\n${BRIDGE},0,1\n`,
  });
  const runBankCommand = async (...args: string[]) =>
    (await runCli(context.paths.home, ['bank', ...args])).stdout;
  await runBankCommand('import', join(directory, 'first.csv'));
  expect(
    await runBankCommand('import', join(directory, 'second.csv'), '--source', 'first', '--rerun'),
  ).toContain('0 new, 1 changed, 1 unchanged');
  await mergeModels(context, 'bot-b', 'bot', ignoreProgress);
  expect(await runBankCommand('merges')).toMatch(/bot-b\s+bot/);
  expect(await runBankCommand('unmerge', 'bot-b')).toContain('No models are merged.');
  expect(readQuestions()).toEqual({ [BRIDGE]: { bot: 0.5, 'bot-b': 1 } });
});
