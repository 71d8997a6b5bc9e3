import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  computeAveragePrecision,
  computeAurocFromCounts,
  computeAuroc,
  computeFprAt95Tpr,
  countByThreshold,
} from '../../src/core/metrics/auroc.ts';
import { runClusterBootstrap, computePercentileInterval } from '../../src/core/metrics/bootstrap.ts';
import { computeCalibrationError, computeReliabilityBins } from '../../src/core/metrics/calibration.ts';
import { computeRegressionMetrics } from '../../src/core/metrics/error.ts';
import { computePercentileRank, computeQuantile } from '../../src/core/math/quantile.ts';
import { rankScores } from '../../src/core/metrics/ranking.ts';

describe('ranking metrics', () => {
  // Labels by descending score: +, then a tie of + and −, then −, +, −.
  const scores = [0.2, 0.9, 0.7, 0.7, 0.1, 0.4];
  const labels = [1, 1, 1, 0, 0, 0];
  const counts = countByThreshold(rankScores(scores), labels);

  it('gives tied scores half credit', () => {
    expect(computeAuroc(scores, labels)).toBeCloseTo((3 + 2.5 + 1) / 9, 12);
    expect(computeAuroc([0, -0, 0], [1, 0, 0])).toBe(0.5);
  });

  it('averages precision over the positives, taking a tie as one threshold', () => {
    expect(computeAveragePrecision(counts)).toBeCloseTo((1 + 2 / 3 + 3 / 5) / 3, 12);
  });

  it('computes the false positive rate at a true positive rate of 95%', () => {
    expect(computeFprAt95Tpr(counts)).toBeCloseTo(2 / 3, 12);
    expect(computeFprAt95Tpr(countByThreshold(rankScores([0.5, 0.5, 0.1]), [1, 0, 0]))).toBe(0.5);
  });

  it('is not defined for one class or no rows', () => {
    const oneClass = countByThreshold(rankScores([0.1, 0.2]), [1, 1]);
    for (const metric of [computeAurocFromCounts, computeAveragePrecision, computeFprAt95Tpr]) {
      expect(metric(oneClass)).toBeNull();
    }
    expect(computeAuroc([], [])).toBeNull();
  });

  it('counts a row of weight 2 as two rows', () => {
    expect(computeAurocFromCounts(countByThreshold(rankScores(scores), labels, [2, 0, 1, 1, 1, 1]))).toBe(
      computeAuroc([0.2, 0.2, 0.7, 0.7, 0.1, 0.4], labels),
    );
  });

  it('equals the count over all pairs, for any scores', () => {
    const score = fc.oneof(fc.float({ noNaN: true }), fc.integer({ min: -2, max: 2 }));
    const scoreArray = fc.array(score, { minLength: 1 });
    const property = fc.property(scoreArray, scoreArray, (positives, negatives) => {
      const wins = positives.flatMap((p) => negatives.map((n): number => (p > n ? 1 : p === n ? 0.5 : 0)));
      const actual = computeAuroc(
        [...positives, ...negatives],
        [...positives.map(() => 1), ...negatives.map(() => 0)],
      );
      expect(actual).toBeCloseTo(wins.reduce((a, b) => a + b) / wins.length, 10);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('errors against difficulty', () => {
  it('gives R², MAE and Brier', () => {
    const { r2, mae, brier } = computeRegressionMetrics([0.1, 0.5, 0.6], [0, 0.5, 1]);
    expect(mae).toBeCloseTo(0.5 / 3, 12);
    expect(brier).toBeCloseTo(0.17 / 3, 12);
    expect(r2).toBeCloseTo(1 - 0.17 / 0.5, 12);
  });

  it('has no R² when the labels are constant', () => {
    expect(computeRegressionMetrics([0.1, 0.5], [0.3, 0.3]).r2).toBeNull();
  });

  it('weighs each bin by its size in ECE, with a score of 1 in the last bin', () => {
    const bins = computeReliabilityBins([0.02, 0.04, 0.5, 1], [0, 0.26, 0.5, 0.6]);
    expect(bins.map(({ bin, count }) => [bin, count])).toEqual([
      [0, 2],
      [7, 1],
      [14, 1],
    ]);
    expect(computeCalibrationError(bins)).toBeCloseTo((2 * 0.1 + 0 + 0.4) / 4, 12);
  });
});

describe('quantiles and intervals', () => {
  it('interpolates both ways', () => {
    expect(computeQuantile([1, 2, 6], 0.75)).toBe(4);
    expect([0, 4, 7].map((value) => computePercentileRank([1, 2, 6], value))).toEqual([0, 0.75, 1]);
  });

  it('resamples whole groups (cluster bootstrap)', () => {
    const draws = runClusterBootstrap([7, 3, 7, 9], { resamples: 50, seed: 1 }, (weights) => [...weights]);
    for (const [first, second, third, fourth] of draws) {
      expect(first).toBe(third);
      expect(first + second + fourth).toBe(3);
    }
    expect(new Set(draws.map(String)).size).toBeGreaterThan(5);
  });

  it('takes the middle 95% of the defined values', () => {
    expect(
      computePercentileInterval([null, ...Array.from({ length: 201 }, (_, index) => 200 - index)]),
    ).toEqual([5, 195]);
    expect(computePercentileInterval([null])).toBeNull();
  });
});
