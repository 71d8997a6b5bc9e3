import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { getRiskLevel } from '../../src/core/scoring/risk.ts';
import { formatScorePercent, roundParts, roundWithinLevel } from '../../src/core/scoring/rounding.ts';
import { computeVerdict } from '../../src/core/scoring/verdict.ts';

const fraction = fc.double({ min: 0, max: 1, noNaN: true });
const RAISED = {
  baseline: 0.25,
  adaptive: 0.6,
  penalties: { lowSimilarity: 0.1, variance: 0, lowAverage: 0.25 },
};
const UNTESTED_MODEL = { name: 'o3', label: 'o3', failChance: 0.1, low: 0.02, high: 0.4, isMeasured: false };
const THREE_OUTCOMES = { tested: 3, failed: 2, failureRate: 2 / 3 };

const computeTestVerdict = (overrides = {}, adaptive = RAISED) =>
  computeVerdict(
    {
      calibrated: { score: 0.3, low: 0.05, high: 0.6 },
      familiarity: 0.5,
      model: null,
      outcomes: null,
      ...overrides,
    },
    adaptive,
  );

it('uses the calibrated score for a familiar prompt', () => {
  expect(computeTestVerdict()).toMatchObject({
    score: 0.3,
    confidence: 'normal',
    basis: 'calibrated',
    text: 'About 30% of models would fail this (5 to 60%).',
  });
});

it("uses the selected model's failure probability and range", () => {
  expect(computeTestVerdict({ model: UNTESTED_MODEL })).toMatchObject({
    score: 0.1,
    low: 0.02,
    high: 0.4,
    basis: 'model',
  });
});

it('never words an estimate as certain', () => {
  const model = { ...UNTESTED_MODEL, failChance: 0.002, low: 0, high: 0.004 };
  expect(computeTestVerdict({ model }).text).toBe('o3 has about a 1% chance of failing this (0 to 1%).');
});

it('reports a raised level as a caution, with the largest penalty first', () => {
  expect(computeTestVerdict().caution).toEqual({
    raised: true,
    from: 'MINIMAL',
    to: 'MODERATE',
    reason:
      'Adaptive scoring raised the baseline from MINIMAL to MODERATE, because the neighbours are distant on average and no bank question is a close match.',
  });
  expect(computeTestVerdict({}, { ...RAISED, adaptive: 0.3 }).caution).toMatchObject({
    raised: false,
    reason: null,
  });
});

it('never adds a penalty to the score, and never rates an unfamiliar prompt MINIMAL', () => {
  const property = fc.property(
    fraction,
    fraction,
    fc.double({ min: 0, max: 0.1, noNaN: true }),
    (score, adaptive, familiarity) => {
      const verdict = computeTestVerdict(
        { calibrated: { score, low: 0, high: 1 }, familiarity },
        { ...RAISED, adaptive },
      );
      expect(verdict).toMatchObject({ score, unfamiliar: familiarity < 0.05 });
      if (!verdict.unfamiliar) return;
      expect(verdict).toMatchObject({
        confidence: 'low',
        basis: 'caution',
        text: expect.stringMatching(/^Not enough evidence/),
      });
      expect(verdict.risk).not.toBe('MINIMAL');
    },
  );
  fc.assert(property, { seed: 1 });
});

it.each([
  ['low', { outcomes: { tested: 2, failed: 2, failureRate: 1 } }, '2 of 2 models failed'],
  ['measured', { outcomes: THREE_OUTCOMES }, '2 of 3 models failed'],
  [
    'measured',
    { outcomes: { tested: null, failed: null, failureRate: 0.4 } },
    '40% of the models tested failed',
  ],
  ['normal', { outcomes: THREE_OUTCOMES, model: UNTESTED_MODEL }, 'o3 was not tested'],
  [
    'measured',
    {
      outcomes: { tested: 1, failed: 0.25, failureRate: 0.25 },
      model: { ...UNTESTED_MODEL, isMeasured: true },
    },
    '0.25 of 1 model failed',
  ],
])('has %s confidence in an unfamiliar prompt with outcomes (%#)', (confidence, evidence, reason) => {
  expect(computeTestVerdict({ familiarity: 0, ...evidence })).toMatchObject({
    confidence,
    reason: expect.stringContaining(reason),
  });
});

it('rounds a score to a number of the same level', () => {
  expect([0.296, 0.3, 0.304, 0.9001].map(formatScorePercent)).toEqual(['30%', '30%', '31%', '91%']);
  const property = fc.property(fc.integer({ min: 0, max: 10_000 }), (units) => {
    const score = units / 10_000;
    expect(getRiskLevel(roundWithinLevel(score))).toBe(getRiskLevel(score));
    expect(Math.abs(roundWithinLevel(score) - score)).toBeLessThan(0.01);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

it('rounds parts so that they sum to the rounded total', () => {
  expect(roundParts([0.104, 0, 0.103, 0.102], 0.31)).toEqual([0.11, 0, 0.1, 0.1]);
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const parts = fc.array(
    fc.integer({ min: -300, max: 300 }).map((units) => units / 1000),
    { minLength: 1 },
  );
  const property = fc.property(parts, (values) => {
    const total = roundWithinLevel(sum(values));
    const rounded = roundParts(values, total);
    expect(sum(rounded)).toBeCloseTo(total, 9);
    rounded.forEach((value, index) => expect(Math.abs(value - values[index])).toBeLessThan(0.0101));
  });
  fc.assert(property, { seed: 1 });
});
