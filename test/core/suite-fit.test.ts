import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { DEFAULT_PARAMETERS } from '../../src/core/scoring/parameters.ts';
import { parseExpectation } from '../../src/core/suites/expectation.ts';
import { classifyFit, describeFitFindings } from '../../src/core/suites/fit-result.ts';
import { fitSuite } from '../../src/core/suites/fit.ts';
import { findParetoFrontier, downsamplePoints } from '../../src/core/suites/frontier.ts';
import { type PreparedPrompt, rescoreSuite } from '../../src/core/suites/rescore.ts';

const PLAN = { objective: 'expectations', domains: {}, seed: 0 } as const;

function buildPrepared(index: number, similarity: number, difficulty: number): PreparedPrompt {
  const ranks = [...Array(50).keys()];
  return {
    nearest: {
      ids: ranks.map((rank) => 50 * index + rank),
      similarity: ranks.map(() => similarity),
      difficulty: ranks.map(() => difficulty),
    },
    domain: 'math',
    evidence: { calibrated: { score: 0.5, low: 0, high: 1 }, familiarity: 0.5, model: null, outcomes: null },
  };
}

const buildCase = (index: number, expected: string | null, fields = {}) => ({
  id: String(index),
  prompt: `Case ${index}`,
  tags: [],
  note: '',
  expected: expected ? parseExpectation(expected) : null,
  ...fields,
});
const buildList = <Item>(length: number, buildItem: (index: number) => Item) =>
  Array.from({ length }, (_, index) => buildItem(index));
const runFit = (...input: Parameters<typeof fitSuite>) => ({ ...fitSuite(...input).fit, cost: null });

describe('a fit to expectations', () => {
  // Both kinds have baseline 0.2. The defaults raise the distant kind to 0.3, and only a stronger penalty to HIGH.
  const prepared = buildList(40, (index) => buildPrepared(index, index % 2 ? 0.5 : 0.95, 0.2));
  const cases = buildList(40, (index) => buildCase(index, index % 2 ? 'at least HIGH' : 'MINIMAL'));

  it('finds settings that meet them, also on held-out cases', () => {
    const fit = runFit(cases, prepared, PLAN);
    expect(fit).toMatchObject({ defaults: 0.5, fitted: 1, heldOut: { value: 1 }, groups: 40 });
    expect(fit.heldOut?.againstChance.reference).toBeCloseTo(0.5, 1);
    expect(classifyFit(fit)).toBe('better');
    expect(rescoreSuite(cases, prepared, { parameters: fit.best, domains: {} }).every(({ met }) => met)).toBe(
      true,
    );
  });

  it('keeps the defaults when they meet every expectation', () => {
    const lenient = buildList(40, (index) => buildCase(index, 'at most MODERATE'));
    expect(runFit(lenient, prepared, PLAN).best).toEqual(DEFAULT_PARAMETERS);
  });

  it('calls random expectations no better than chance, and shows their overfitting', () => {
    const fits = buildList(10, (seed) => {
      const random = createSeededRandom(seed);
      return runFit(
        buildList(40, (index) => buildCase(index, random() < 0.5 ? 'at least MODERATE' : 'at most LOW')),
        buildList(40, (index) => buildPrepared(index, 0.2 + 0.7 * random(), 0.6 * random())),
        PLAN,
      );
    });
    expect(fits.filter((fit) => classifyFit(fit) === 'chance').length).toBeGreaterThanOrEqual(9);
    expect(fits.reduce((sum, fit) => sum + fit.fitted - (fit.heldOut?.value ?? NaN), 0) / 10).toBeGreaterThan(
      0.03,
    );
  });

  it('holds nothing out when the cases are variations of few prompts', () => {
    const fit = runFit(
      cases.map((suiteCase, index) => ({ ...suiteCase, parent: `Case ${index % 4}` })),
      prepared,
      PLAN,
    );
    expect(fit).toMatchObject({ groups: 4, heldOut: null });
    expect(describeFitFindings(fit)[0]).toMatch(/too few cases/);
  });

  it('leaves out expectations that no parameter moves, and does not move an overridden domain', () => {
    const mixed = cases.with(0, buildCase(0, 'verdict LOW')).with(1, buildCase(1, 'calibrated LOW'));
    expect(runFit(mixed, prepared, { ...PLAN, domains: { math: DEFAULT_PARAMETERS } })).toMatchObject({
      cases: 38,
      fixedExpectations: 2,
      overriddenCases: 38,
      fitted: 0.5,
    });
    expect(() => runFit(mixed.slice(0, 2), prepared.slice(0, 2), PLAN)).toThrow('nothing to fit');
  });
});

describe('a fit to measured failure rates', () => {
  const plan = { ...PLAN, objective: 'outcomes' } as const;
  const cases = buildList(30, (index) => buildCase(index, null, { failureRate: index % 2 ? 0.8 : 0.2 }));

  it('minimizes the Brier score', () => {
    const fit = runFit(
      cases,
      buildList(30, (index) => buildPrepared(index, index % 2 ? 0.5 : 0.95, 0.2)),
      plan,
    );
    expect(fit.defaults).toBeCloseTo(0.5 ** 2 / 2);
    expect(fit.heldOut?.value).toBeCloseTo(0);
    expect(classifyFit(fit)).toBe('better');
  });

  it('does not predict a case from its own copy in the bank', () => {
    const prepared = cases.map((_, index) => {
      const prompt = buildPrepared(index, 0.1, 0.5);
      const { ids, similarity, difficulty } = prompt.nearest;
      const nearest = {
        ids,
        similarity: Array.from(similarity).with(0, 1),
        difficulty: Array.from(difficulty).with(0, index % 2 ? 0.8 : 0.2),
      };
      return { ...prompt, nearest };
    });
    const fit = runFit(cases, prepared, plan);
    expect(fit.fitted).toBeCloseTo(0.3 ** 2);
    expect(classifyFit(fit)).toBe('chance');
  });
});

it('keeps only undominated points on the frontier, and both ends when downsampling', () => {
  expect(findParetoFrontier([1, 0, 3, 3, 2, 5], (value) => value)).toEqual([1, 3, 5]);
  expect(downsamplePoints([0, 1, 2, 3, 4, 5, 6], 3)).toEqual([0, 3, 6]);
});
