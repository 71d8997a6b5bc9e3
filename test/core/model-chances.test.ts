import { expect, it } from 'vitest';
import { computeFailureCurve, QUADRATURE_NODES } from '../../src/core/irt/quadrature.ts';
import { predictModelChances } from '../../src/core/predictor/model-chances.ts';
import { matchTaskKinds } from '../../src/core/scoring/task-kinds.ts';

const createModel = (name: string, ability: number, domains: string[]) => ({
  name,
  ability,
  strengths:
    domains.length > 1 ? domains.map((domain, index) => ({ domain, offset: index % 2 ? 0.6 : -0.6 })) : [],
  evidence: { outcomes: 200, sources: ['a'], domains },
});

it("shrinks a model's chance and widens its range outside the domains that it was observed in", () => {
  const [inside, outside] = [createModel('inside', 2, ['law']), createModel('outside', 2, ['code'])];
  const models = [
    inside,
    outside,
    createModel('broad', -1, ['law', 'code']),
    createModel('weak', -2, ['law']),
  ];
  const posterior = Float32Array.from(QUADRATURE_NODES, (node) => Math.exp(-(node ** 2) / 4));
  const intervalModel = {
    models,
    curve: computeFailureCurve([-1, 0, 1]),
    bands: { centres: Float32Array.of(0.5), posteriors: [posterior], residuals: [], domains: [] },
  };
  const interval = { score: 0.5, low: 0.3, high: 0.7, coverage: 0.8 };
  const [observed, unobserved] = predictModelChances(
    intervalModel,
    { score: 0.5, domain: 'law' },
    interval,
    models,
  );
  expect([observed.isOutsideDomains, unobserved.isOutsideDomains]).toEqual([undefined, true]);
  expect(unobserved.failChance).toBeGreaterThan(observed.failChance + 0.01);
  const computeLogitWidth = ({ low, high }) => Math.log((high * (1 - low)) / (low * (1 - high)));
  expect(computeLogitWidth(unobserved)).toBeGreaterThan(1.05 * computeLogitWidth(observed));
});

it('names the task kinds that hold a quarter of the close neighbors, largest share first', () => {
  const records = ['puzzle', 'planning', 'SQL'].map((kind) => ({
    kind,
    questions: 9,
    meanDifficulty: 0.4,
    isJudged: false,
  }));
  const kind = ['SQL', 'puzzle', null, 'planning'];
  expect(matchTaskKinds({ kind, similarity: [0.8, 0.5, 0.4, 0.3] }, records)).toMatchObject([
    { kind: 'SQL', share: expect.closeTo(0.4) },
    { kind: 'puzzle', share: expect.closeTo(0.25) },
  ]);
  expect(matchTaskKinds({ kind, similarity: [0.2, 0.1, 0, 0] }, records)).toEqual([]);
  expect(matchTaskKinds({ kind, similarity: [0, 0, 0, 0] }, records)).toEqual([]);
});
