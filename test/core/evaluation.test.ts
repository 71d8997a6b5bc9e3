import { describe, expect, it } from 'vitest';
import { evaluatePredictions } from '../../src/core/evaluation/evaluate.ts';
import { createRowIndices, splitFoldsBySource, splitFolds } from '../../src/core/datasets/folds.ts';
import { SCORERS } from '../../src/core/scoring/scorers/index.ts';
import { DEFAULT_PRESET } from '../../src/core/scoring/preset.ts';
import {
  crossValidatePublicPartition,
  createFoldNeighborLookup,
} from '../../src/engine/features/evaluate/public-folds.ts';
import { createSyntheticCorpus } from '../support/synthetic-corpus.ts';

const predictOutOfFold = (
  { corpus, lists },
  folds = splitFolds(corpus, createRowIndices(corpus.size), 3, 1),
) => crossValidatePublicPartition({ corpus }, lists, folds, DEFAULT_PRESET, () => undefined);

const synthetic = await createSyntheticCorpus(700);

describe('cross-validation', () => {
  it('finds the signal that is there, with 80% interval coverage', async () => {
    const run = evaluatePredictions(await predictOutOfFold(synthetic), 1);
    expect(run.questions).toBe(1400);
    expect(run.calibrated.auroc).toBeGreaterThan(0.78);
    expect(
      run.differences.find(({ of, minus }) => of === 'calibrated' && minus === 'baseline').intervals.auroc[0],
    ).toBeGreaterThan(0);
    expect(Math.abs(run.calibrated.coverage - 0.8)).toBeLessThan(0.04);
    expect(run.modelChances.ece).toBeLessThan(0.04);
  });

  it('gives an AUROC near 0.5 when the labels are shuffled', async () => {
    const run = evaluatePredictions(
      await predictOutOfFold(await createSyntheticCorpus(700, { shuffled: true })),
      1,
    );
    for (const scorer of SCORERS) expect(Math.abs(run[scorer].auroc - 0.5)).toBeLessThan(0.06);
  });

  it("scores a fold the same whatever its own questions' difficulties are", async () => {
    const [fold] = splitFolds(synthetic.corpus, createRowIndices(1400), 3, 1);
    const difficulty = synthetic.corpus.difficulty.map((value, row) =>
      fold.test.includes(row) ? 1 - value : value,
    );
    const computeFoldScores = async (corpus) =>
      (await predictOutOfFold({ ...synthetic, corpus }, [fold])).map((prediction) => [
        prediction.baseline,
        prediction.calibrated,
        prediction.low,
        prediction.high,
        prediction.sourceMean,
        prediction.familiarity,
      ]);
    expect(await computeFoldScores({ ...synthetic.corpus, difficulty })).toEqual(
      await computeFoldScores(synthetic.corpus),
    );
  });

  it('searches again when a held-out source empties the stored neighbor lists', async () => {
    const { corpus } = synthetic;
    const restrictToSameSource = ({ rows, ...rest }, getSource) => ({
      ...rest,
      rows: rows.map((_, index) => 2 * getSource(index >> 8)),
    });
    const lists = {
      ...synthetic.lists,
      neighbors: restrictToSameSource(synthetic.lists.neighbors, (row) => corpus.source[row]),
    };
    const [fold] = splitFoldsBySource(corpus);
    const { similarity, difficulty } = (await createFoldNeighborLookup(corpus, lists, fold))(fold.test[0]);
    const trainDifficulties = new Set(Array.from(fold.train, (row) => corpus.difficulty[row]));
    expect(similarity).toHaveLength(100);
    expect(similarity[0]).toBeLessThan(0.3);
    expect(difficulty.every((value) => trainDifficulties.has(value))).toBe(true);
  });
});

describe("a run's metrics", () => {
  const createPrediction = (
    row: number,
    source: string,
    difficulty: number,
    score: number,
    optionsRemoved = false,
  ) => ({
    row,
    group: row,
    source,
    domain: 'math',
    taskKind: 'exam question',
    difficulty,
    failureRate: difficulty,
    optionsRemoved,
    baseline: 0.5,
    adaptive: 1 - score,
    calibrated: score,
    low: score - 0.15,
    high: score + 0.15,
    constant: 0.4,
    sourceMean: 0.4,
    familiarity: row / 10,
    bestSimilarity: 0.45 + row / 10,
    outcomes: { models: ['m'], failed: [Math.round(difficulty)], chances: [score] },
  });
  const run = evaluatePredictions(
    [
      createPrediction(0, 'mixed', 0.9, 0.8),
      createPrediction(1, 'mixed', 0.1, 0.3),
      createPrediction(2, 'easy', 0.2, 0.85),
      createPrediction(3, 'easy', 0, 0.1),
      createPrediction(0, 'mixed', 0.9, 0, true),
    ],
    1,
  );

  it('equal those worked out by hand, with the test without options kept to its own slice', () => {
    expect(run).toMatchObject({
      questions: 4,
      hardShare: 0.25,
      unfamiliarShare: 0.25,
      baseline: { auroc: 0.5 },
    });
    expect(run.calibrated).toMatchObject({ auroc: 2 / 3, aupr: 0.5, fpr95: 1 / 3, coverage: 0.5 });
    expect(run.calibrated.mae).toBeCloseTo(1.05 / 4, 6);
    expect(run.calibrated.width).toBeCloseTo(0.3, 6);
    expect(run.differences[2].auroc).toBeCloseTo(1 / 3, 6);
    expect(run.plots.calibrated.roc).toEqual({ x: [0, 1 / 3, 1 / 3, 2 / 3, 1], y: [0, 0, 1, 1, 1] });
    expect(run.slices.map(({ kind, questions }) => [kind, questions])).toEqual([
      ['source', 2],
      ['source', 2],
      ['task kind', 4],
      ['domain', 4],
      // Only the first row's familiarity is below 0.05.
      ['confidence', 1],
      ['confidence', 3],
      ['low similarity', 2],
      ['options removed', 1],
    ]);
  });

  it('leave AUROC undefined in a slice with one class, and out of the mean over sources', () => {
    expect(run.slices.find(({ name }) => name === 'easy').calibrated).toMatchObject({
      auroc: null,
      aupr: null,
      fpr95: null,
    });
    expect(run.insideSources.mean).toEqual({ baseline: 0.5, adaptive: 0, calibrated: 1 });
  });
});
