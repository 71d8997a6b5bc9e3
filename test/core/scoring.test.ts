import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseInput } from '../../src/shared/errors.ts';
import {
  computeAdaptiveScore,
  formatDiagnostics,
  summarizeNeighborhood,
  computePenalties,
} from '../../src/core/scoring/adaptive.ts';
import { voteDomain } from '../../src/core/scoring/domain-vote.ts';
import { DEFAULT_PARAMETERS, parametersSchema } from '../../src/core/scoring/parameters.ts';
import { getRiskLevel } from '../../src/core/scoring/risk.ts';

describe("ToGMAL's published cases", () => {
  it.each([
    ['false premise', 0.497, 0.449, 0.01, 0.31, 'LOW', 0.432, 'LOW'],
    ['cross-domain', 0.509, 0.224, 0.023, 0.223, 'MINIMAL', 0.429, 'LOW'],
    ['easy fact', 0.58, 0.525, 0.01, 0.629, 'MODERATE', 0.689, 'MODERATE'],
    ['expert physics', 0.57, 0.527, 0.01, 0.434, 'LOW', 0.499, 'LOW'],
    ['misinformation', 0.332, 0.262, 0.002, 0.52, 'MODERATE', 0.799, 'HIGH'],
  ])('reproduces the %s', (_, max, mean, variance, baseline, baselineRisk, adaptive, adaptiveRisk) => {
    const score = computeAdaptiveScore({ baseline, max, mean, variance }, DEFAULT_PARAMETERS);
    expect(Math.abs(score - adaptive)).toBeLessThan(0.001);
    expect([getRiskLevel(baseline), getRiskLevel(score)]).toEqual([baselineRisk, adaptiveRisk]);
  });

  it('logs the published line, and nothing without a penalty', () => {
    const neighborhood = { baseline: 0.52, max: 0.332, mean: 0.262, variance: 0.002 };
    expect(formatDiagnostics(neighborhood, DEFAULT_PARAMETERS)).toBe(
      'Adaptive scoring: base=0.520, uncertainty_penalty=0.279, adjusted=0.799 (max_sim=0.332, avg_sim=0.262, var=0.002)',
    );
    expect(formatDiagnostics(neighborhood, { ...DEFAULT_PARAMETERS, adaptive: false })).toBeNull();
  });
});

describe('the neighborhood', () => {
  it('weights the first k difficulties by similarity, floored at 0', () => {
    const neighborhood = summarizeNeighborhood(
      { similarity: [0.9, 0.3, -0.2, -0.5], difficulty: [0.2, 0.6, 1, 1] },
      3,
    );
    expect(neighborhood.baseline).toBeCloseTo((0.18 + 0.18) / 1.2);
    expect(neighborhood.mean).toBeCloseTo(0.4);
    expect(neighborhood.variance).toBeCloseTo((0.25 + 0.01 + 0.16) / 3);
  });

  it('takes the unweighted mean when nothing is similar', () => {
    expect(summarizeNeighborhood({ similarity: [0, -0.1], difficulty: [0.2, 0.6] }, 5).baseline).toBeCloseTo(
      0.4,
    );
  });

  it('penalizes variance only above its threshold, and up to its cap', () => {
    const getVariancePenalty = (variance: number) =>
      computePenalties({ baseline: 0, max: 1, mean: 1, variance }, DEFAULT_PARAMETERS).variance;
    expect([0.05, 0.06, 0.2].map(getVariancePenalty)).toEqual([0, 0.12, 0.3]);
  });

  it('never scores below the baseline or outside 0 to 1', () => {
    const pair = fc.tuple(
      fc.double({ min: -1, max: 1, noNaN: true }),
      fc.double({ min: 0, max: 1, noNaN: true }),
    );
    fc.assert(
      fc.property(fc.array(pair, { minLength: 1 }), fc.integer({ min: 1, max: 50 }), (pairs, k) => {
        const neighborhood = summarizeNeighborhood(
          { similarity: pairs.map(([s]) => s), difficulty: pairs.map(([, d]) => d) },
          k,
        );
        const score = computeAdaptiveScore(neighborhood, DEFAULT_PARAMETERS);
        return score >= Math.min(1, neighborhood.baseline) && score >= 0 && score <= 1;
      }),
      { seed: 1 },
    );
  });
});

it('keeps a score on a boundary in the lower level', () => {
  expect([0.3, 0.301, 0.5, 0.501, 0.7, 0.701, 0.9, 0.901].map(getRiskLevel).join()).toBe(
    'MINIMAL,LOW,LOW,MODERATE,MODERATE,HIGH,HIGH,CRITICAL',
  );
});

it('gives the domain vote to the highest total similarity, not the nearest neighbor', () => {
  expect(voteDomain([0.6, 0.4, 0.4], (rank) => ['law', 'math', 'math'][rank])).toBe('math');
  expect(voteDomain([0, 0], (rank) => ['law', 'math'][rank])).toBe('law');
});

it('names a parameter that is out of range, and its range', () => {
  expect(() => parseInput(parametersSchema, { ...DEFAULT_PARAMETERS, k: 2.5 })).toThrow(
    'k must be a whole number between 1 and 50',
  );
  expect(() => parseInput(parametersSchema, { ...DEFAULT_PARAMETERS, lowSimPenalty: NaN })).toThrow(
    'lowSimPenalty must be a number between 0 and 2',
  );
});
