import { describe, expect, it } from 'vitest';
import { fitRaschModel } from '../../src/core/irt/rasch.ts';
import { REFERENCE_PANEL } from '../../src/core/irt/reference-panel.ts';
import { computeMeanBy } from '../../src/core/math/records.ts';
import { loadLabels, loadCorpus } from '../../src/engine/bank/corpus.ts';
import { PUBLIC_SOURCES } from '../../src/engine/datasets/benchmarks/index.ts';
import { Context } from '../../src/engine/features/context.ts';
import { createTestEngine } from '../support/engine.ts';
import { measureEverydaySets } from '../support/everyday-sets.ts';
import { copyFullBankHome } from '../support/files.ts';

const TIMEOUT_MS = 1_800_000;

describe('accuracy on the full public bank', () => {
  it('links the panels as an independent Python prototype did', async () => {
    const context = new Context({ home: copyFullBankHome() }, () => undefined);
    const { difficulty, source, sources } = loadLabels(context.bank, 'public');
    const original = loadCorpus(
      context.bank,
      'public',
      PUBLIC_SOURCES.slice(0, 12).map(({ name }) => name),
    );
    await context.close();
    const { abilities } = fitRaschModel(original.outcomes, original.source);
    const freeAbilities = new Map(original.outcomes.models.map((name, index) => [name, abilities[index]]));
    const ranked = [...freeAbilities].sort(([, a], [, b]) => b - a).map(([name]) => name);
    expect(ranked).toHaveLength(REFERENCE_PANEL.size);
    for (const [name, ability] of REFERENCE_PANEL)
      expect(freeAbilities.get(name), name).toBeCloseTo(ability, 1);

    const expected = {
      sciq: 0.06,
      gsm8k: 0.07,
      sat: 0.11,
      triviaqa: 0.14,
      mmlu: 0.2,
      nq: 0.25,
      boolq: 0.27,
      medmcqa: 0.38,
      cruxeval: 0.42,
      'mmlu-pro': 0.44,
      'math-l5': 0.59,
      lsat: 0.62,
    };
    for (const [name, mean] of Object.entries(expected)) {
      const sourceDifficulties = [...difficulty].filter((_, row) => sources[source[row]] === name);
      expect(Math.abs(computeMeanBy(sourceDifficulties, Number) - mean), name).toBeLessThan(0.02);
    }
    expect(computeMeanBy([...original.difficulty], Number)).toBeCloseTo(0.3, 2);
    expect(computeMeanBy([...original.difficulty], (value) => value > 0.5)).toBeCloseTo(0.26, 2);
    expect(ranked.slice(0, 4)).toEqual(['o3-2025-04-16', 'deepseek-r1', 'o1-mini', 'gemini-2.5-pro']);
    expect(ranked.slice(-3)).toEqual(['codellama-7b', 'mistral-7b', 'phi-2']);
  });

  it(
    'meets its lower bounds in 5-fold cross-validation, and stays below an AUROC that would indicate label leakage',
    { timeout: TIMEOUT_MS },
    async () => {
      const run = await createTestEngine(copyFullBankHome()).call('evaluate', {});
      const findSlice = (kind: string) => run.slices.find((candidate) => candidate.kind === kind);
      expect(run.calibrated.auroc).toBeGreaterThan(0.8);
      expect(run.calibrated.auroc).toBeLessThan(0.85);
      expect(run.calibrated.r2).toBeGreaterThan(0.39);
      expect(run.verdict.ece).toBeLessThan(0.015);
      expect(
        findSlice('low similarity').calibrated.auroc / findSlice('low similarity').baseline.auroc,
      ).toBeGreaterThan(1.09);
      expect(findSlice('options removed').calibrated.r2).toBeGreaterThan(0.17);
      expect(
        run.insideSources.sources.find(({ name }) => name === 'mmlu-pro').oneModel.calibrated,
      ).toBeGreaterThan(0.66);
      expect(run.modelChances.ece).toBeLessThan(0.015);
      expect(Math.abs(run.calibrated.coverage - 0.8)).toBeLessThan(0.02);
      const listSlices = (kind: string) => run.slices.filter((slice) => slice.kind === kind);
      expect(['source', 'task kind', 'domain'].map((kind) => listSlices(kind).length)).toEqual([28, 13, 20]);
      // The range is wider for unfamiliar prompts, so a domain that has many is covered more often than asked.
      for (const { name, calibrated } of listSlices('domain'))
        expect(calibrated.coverage, name).toBeGreaterThan(0.7);
      expect(Math.abs(run.unfamiliarShare - 0.05)).toBeLessThan(0.01);
      expect(Math.abs(run.baseline.auroc - 0.757)).toBeLessThan(0.01);
    },
  );

  // Seven sources at a time, since 28 refits take half an hour of CPU.
  it(
    'ranks and covers the questions of sources that the fit has not seen',
    { timeout: TIMEOUT_MS },
    async () => {
      const run = await createTestEngine(copyFullBankHome()).call('evaluate', { kind: 'source', folds: 4 });
      expect(run.insideSources.weightedMean.calibrated).toBeGreaterThan(0.575);
      expect(run.calibrated.coverage).toBeGreaterThan(0.7);
    },
  );

  it('separates hard from trivial everyday prompts, and is stable under rewording', async () => {
    const result = await measureEverydaySets(createTestEngine(copyFullBankHome()));

    expect(result.hardAgainstTrivial).toBeGreaterThan(0.8);
    expect(result.meanTrivial).toBeLessThan(0.18);
    expect(result.meanShift).toBeLessThan(0.06);
  });

  it('distinguishes out-of-distribution prompts from bank questions', { timeout: TIMEOUT_MS }, async () => {
    const engine = createTestEngine(copyFullBankHome());
    const run = await engine.call('ood', {});
    expect(run.sets.reduce((sum, { prompts }) => sum + prompts, 0)).toBe(3274);
    expect(run.meanAuroc).toBeGreaterThan(0.8);
    expect(Math.abs(run.inside.flagged - 0.05)).toBeLessThan(0.01);
    expect(await engine.call('ood.latest', {})).toEqual(run);
  });
});
