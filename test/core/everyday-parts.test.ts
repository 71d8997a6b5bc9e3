import { expect, it } from 'vitest';
import { fitLogistic, predictLogistic } from '../../src/core/estimators/logistic.ts';
import { normalizeText } from '../../src/core/features/normalize.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { computeMeanBy } from '../../src/core/math/records.ts';
import { computeWidening, fitWidening } from '../../src/core/predictor/widening.ts';

it.each([
  ['WHAT IS 3 × 4???', 'what is 3 * 4'],
  ['What is $3 \\times 4$?', 'what is 3 * 4'],
  ["What's \\(\\frac{1}{2}\\) of 1,000.", 'whats 1/2 of 1000'],
])('normalizes %j', (text, expected) => expect(normalizeText(text)).toBe(expected));

it('fits a logistic regression to the weighted mean of soft targets', () => {
  const rows = [0, 1].map((column) => ({ columns: Int32Array.of(column), values: Float32Array.of(1) }));
  const examples = Array.from({ length: 200 }, () => [
    { row: rows[0], target: 0.1, weight: 1 },
    { row: rows[1], target: 1, weight: 3 },
    { row: rows[1], target: 0, weight: 1 },
  ]).flat();
  const weights = fitLogistic(examples, 2);
  expect(predictLogistic(weights, rows[0])).toBeCloseTo(0.1, 1);
  expect(predictLogistic(weights, rows[1])).toBeCloseTo(0.75, 1);
});

it('widens the range until it covers 80% of new questions, from known and unseen sources alike', () => {
  const random = createSeededRandom(1);
  const sampleErrors = (maxFamiliarity: number, maxError: number) =>
    Array.from({ length: 5000 }, () => ({
      familiarity: maxFamiliarity * random(),
      error: maxError * random(),
    }));
  const samplers = [() => sampleErrors(1, 1.25), () => sampleErrors(0.3, 1.7)];
  const widening = fitWidening(samplers[0](), samplers[1]());
  for (const sample of samplers) {
    const coverage = computeMeanBy(
      sample(),
      ({ familiarity, error }) => error <= computeWidening(widening, familiarity),
    );
    expect(Math.abs(coverage - 0.8)).toBeLessThan(0.025);
  }
});
