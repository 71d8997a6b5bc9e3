import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { areRunsComparable } from '../../src/core/evaluation/comparability.ts';
import { PUBLIC_DOMAINS } from '../../src/core/prompts/question.ts';
import { TASK_KINDS } from '../../src/core/prompts/task-kind.ts';
import { readSummary, SUMMARY_FILE } from '../../src/engine/bank/summary-file.ts';
import { PUBLIC_SOURCES } from '../../src/engine/datasets/benchmarks/index.ts';
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempFile, createTempDirectory } from '../support/files.ts';
import { fetchTinyBank } from '../support/tiny-bank.ts';
import { TINY_FILES } from '../support/tiny-sources.ts';

async function createTinyBankHome() {
  const home = createTempDirectory();
  await fetchTinyBank(home, createTempDirectory(TINY_FILES));
  return home;
}

/** Success rates that contradict the public bank: the sums are hard and the proofs are easy. */
const USER_ROWS = Array.from({ length: 20 }, (_, index) => [
  `What is ${index} plus ${index + 3}?,0.1`,
  `Prove that lemma ${index} holds for compact manifolds,0.9`,
]).flat();
const createRatesFile = (rows: string[]) =>
  createTempFile('mine.csv', ['prompt,success_rate', ...rows].join('\n'));

describe('evaluating', () => {
  it('saves a run with its settings, lists the worst questions of a slice or bin, and exports it', async () => {
    const engine = createTestEngine(await createTinyBankHome());
    const run = await engine.call('evaluate', { folds: 3, parameters: { k: 3 } });
    const { id } = run;
    expect(run).toMatchObject({
      questions: 120,
      settings: { bank: 'full', preset: 'Default (modified)', folds: 3, parameters: { k: 3 } },
    });
    expect(run.calibrated.auroc).toBeGreaterThan(0.8);
    expect(await engine.call('runs.get', { id })).toEqual(run);
    const rerun = await engine.call('evaluate', { folds: 2, seed: 1 });
    await engine.call('runs.remove', { id: rerun.id });
    expect(areRunsComparable(run, rerun)).toBe(true);
    for (const changes of [
      { kind: 'source' as const },
      { questions: 119 },
      { constant: { ...run.constant, brier: 0.5 } },
    ])
      expect(areRunsComparable(run, { ...run, ...changes })).toBe(false);

    const { total, rows } = await engine.call('runs.questions', {
      id,
      selection: { kind: 'source', name: 'tiny-primes' },
    });
    const errors = rows.map(({ calibrated, difficulty }) => Math.abs(calibrated - difficulty));
    expect(total).toBe(60);
    expect(errors).toEqual(errors.toSorted((a, b) => b - a));
    expect(rows[0].prompt).toMatch(/^How many primes/);
    for (const { bin, count } of run.plots.adaptive.reliability) {
      expect(
        await engine.call('runs.questions', {
          id,
          scorer: 'adaptive',
          selection: { kind: 'reliability', bin },
        }),
      ).toMatchObject({ total: count });
    }

    const exportRun = async (name: string, part?: string) => {
      const path = join(engine.home, name);
      await engine.call('runs.export', { id, part, file: engine.files.add(path) });
      return readFileSync(path, 'utf8');
    };
    expect(JSON.parse(await exportRun('run.json'))).toEqual(run);
    expect(parse(await exportRun('run.csv'), { columns: true, bom: true, cast: true })).toContainEqual(
      expect.objectContaining({
        slice: 'all',
        scorer: 'calibrated',
        metric: 'auroc',
        value: run.calibrated.auroc,
        low: run.calibrated.intervals.auroc[0],
      }),
    );
    const questions = parse(await exportRun('questions.csv', 'questions'), { columns: true, bom: true });
    expect(new Set(questions.map(({ prompt }) => prompt.split('\n')[0])).size).toBe(120);

    await engine.call('runs.remove', { id });
    expect(await engine.call('runs.list', {})).toEqual([]);
    await expect(engine.call('runs.questions', { id })).rejects.toMatchObject({ code: 'not-found' });
  });

  it('leaves each source out from the command, and prints "not defined" for a slice with one class', async () => {
    const { code, stdout } = await runCli(await createTinyBankHome(), ['evaluate', '--hold-out', 'source']);
    expect(code).toBe(0);
    expect(stdout).toContain('sources left out in 2 turns: 120 questions');
    // Neither source predicts the other, and the training source's mean is anticorrelated with the held-out
    // labels.
    expect(Number(/^source's mean +([\d.]+)/m.exec(stdout)[1])).toBeLessThan(0.2);
    const easy = await runCli(createTempDirectory(), [
      'evaluate',
      '--file',
      createRatesFile(['Name a fruit,0.9', 'Name a colour,1']),
    ]);
    expect(easy.stdout).toMatch(/^calibrated +not defined/m);
  });

  it("tests on a file, leaving out and counting the bank's own questions, and adds nothing", async () => {
    const engine = createTestEngine(await createTinyBankHome());
    const bankRows = ['what is the capital of  Peru?,0', 'What is the currency of Fiji?,1'];
    const run = await engine.call('evaluate', {
      kind: 'file',
      file: engine.files.add(createRatesFile([...bankRows, ...USER_ROWS])),
    });
    expect(run).toMatchObject({ questions: 40, leftOut: 2, hardShare: 0.5, settings: { file: 'mine.csv' } });
    const [worst] = (await engine.call('runs.questions', { id: run.id })).rows;
    expect(worst.calibrated).toBeCloseTo(
      (await engine.call('assess', { prompt: worst.prompt })).calibrated.score,
      5,
    );
    expect(await engine.call('bank.info', {})).toMatchObject({ questions: 120 });
    await expect(
      engine.call('evaluate', { kind: 'file', file: engine.files.add(createRatesFile(bankRows)) }),
    ).rejects.toThrow('2 are already in the bank');
  });

  it('evaluates user rows alone over the summary, each fold learning only from the others', async () => {
    const engine = createTestEngine();
    await expect(engine.call('evaluate', {})).rejects.toMatchObject({ code: 'needs-full-bank' });
    await expect(engine.call('evaluate', { layer: 'own' })).rejects.toThrow('Import some results first');
    const file = engine.files.add(createRatesFile(USER_ROWS));
    expect((await engine.call('evaluate', { kind: 'file', file })).calibrated.auroc).toBeLessThan(0.5);

    await engine.call('import.run', { files: [file] });
    const run = await engine.call('evaluate', { layer: 'own' });
    expect(run.calibrated.auroc).toBeGreaterThan(0.9);
    const { rows } = await engine.call('runs.questions', { id: run.id });
    expect(Math.max(...rows.map(({ bestSimilarity }) => bestSimilarity))).toBeLessThan(0.9999);
    await expect(engine.call('evaluate', { layer: 'own', kind: 'source' })).rejects.toThrow(
      'at least two sources',
    );
  });
});

describe('the built-in summary', () => {
  it('represents the whole bank in under 8 MB, and holds no text but single words and names', () => {
    const summary = readSummary();
    const collectStrings = (value): string[] =>
      typeof value === 'string'
        ? [value]
        : typeof value === 'object' && value !== null && !ArrayBuffer.isView(value)
          ? Object.values(value).flatMap(collectStrings)
          : [];
    expect(statSync(SUMMARY_FILE).size).toBeLessThan(8_000_000);
    expect(summary.groups.size.reduce((a, b) => a + b)).toBe(54_811);
    expect(summary.predictor.models).toHaveLength(263);
    expect(Math.max(...summary.groups.words.map(({ length }) => length))).toBe(3);
    const names = new Set([...PUBLIC_DOMAINS, ...TASK_KINDS, ...PUBLIC_SOURCES.map(({ title }) => title)]);
    expect(collectStrings(summary).filter((text) => /\s/.test(text) && !names.has(text))).toEqual([]);
  });
});
