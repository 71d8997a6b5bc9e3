import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RISK_LEVELS } from '../../src/core/scoring/risk.ts';
import {
  describeExpectation,
  isExpectationMet,
  parseExpectation,
  type CaseScores,
} from '../../src/core/suites/expectation.ts';
import { parseCaseLines } from '../../src/core/suites/parse-cases.ts';
import {
  checkExpectations,
  findUnresolvedRelation,
  replaceCase,
  resolveCaseLinks,
  addRelatedCases,
  groupCases,
} from '../../src/core/suites/references.ts';
import { STRESS_SUITE } from '../../src/core/suites/stress.ts';

const buildScores = (adaptive: number, overrides = {}): CaseScores => ({
  baseline: 0.2,
  adaptive,
  calibrated: 0.8,
  verdict: { score: 0.1, risk: 'LOW' },
  ...overrides,
});
const buildCase = (prompt: string, expected = '', fields = {}) => ({
  prompt,
  expected: expected ? parseExpectation(expected) : null,
  ...fields,
});

describe('an expectation', () => {
  it.each([
    [' high ', 'HIGH'],
    ['low-moderate', 'LOW to MODERATE'],
    ['LOW – HIGH', 'LOW to HIGH'],
    ['low..high', 'LOW to HIGH'],
    ['>= moderate', 'at least MODERATE'],
    ['HIGH+', 'at least HIGH'],
    ['Moderate or higher', 'at least MODERATE'],
    ['min minimal', 'at most CRITICAL'],
    ['≤ LOW', 'at most LOW'],
    ['minimal to low', 'at most LOW'],
    ['rise >= +0.1', 'rise at least 0.1'],
    ['Rise of at most 0,05', 'rise at most 0.05'],
    ['min_rise .2', 'rise at least 0.2'],
    ['Verdict: >= high', 'verdict at least HIGH'],
    ['adaptive score is low', 'LOW'],
    ['Calibrated harder than Base-1', 'calibrated harder than Base-1'],
    ['same as What is 2 + 2?', 'about the same as "What is 2 + 2?"'],
    ['within 0,1 of “Why?”', 'within 0.1 of "Why?"'],
  ])('written "%s" means %s', (text, description) => {
    expect(describeExpectation(parseExpectation(text))).toBe(description);
  });

  it.each([
    'Paris',
    '0.5',
    'HIGH to LOW',
    '> LOW',
    'rise 0.1',
    'rise at least 10',
    'at least LOW to HIGH',
    'verdict',
    'verdict rise at least 0.1',
    'harder than',
    'within 2 of a',
  ])('written "%s" is refused, with the forms that work', (text) => {
    expect(() => parseExpectation(text)).toThrow(/is not an expectation.*"at least MODERATE"/);
  });

  it('round-trips through its description', () => {
    const rank = fc.integer({ min: 0, max: 4 });
    const levels = fc.tuple(rank, rank).map(([a, b]) => ({
      of: 'level' as const,
      least: RISK_LEVELS[Math.min(a, b)],
      most: RISK_LEVELS[Math.max(a, b)],
    }));
    const rises = fc.record({
      of: fc.constant('rise' as const),
      bound: fc.constantFrom('least' as const, 'most' as const),
      rise: fc.double({ min: 0, max: 1, noNaN: true }),
    });
    const relations = fc.record({
      of: fc.constant('relation' as const),
      on: fc.constantFrom('verdict' as const, 'baseline' as const, 'calibrated' as const),
      relation: fc.constantFrom('harder' as const, 'easier' as const, 'same' as const),
      to: fc.string({ unit: 'binary', minLength: 1 }),
    });
    fc.assert(
      fc.property(fc.oneof(levels, rises, relations), (expected) => {
        expect(parseExpectation(describeExpectation(expected))).toEqual({ ...expected });
      }),
      { seed: 1 },
    );
  });

  it.each([
    ['MODERATE', 0.2, 0.5, false],
    ['MODERATE', 0.2, 0.7, true],
    ['at most LOW', 0.2, 0.51, false],
    ['rise at least 0.1', 0.2, 0.3, true],
    ['rise at least 0.1', 0.2, 0.29, false],
    ['rise at most 0.1', 0.3, 0.4, true],
    ['rise at most 0', 0.3, 0.31, false],
    ['baseline MINIMAL', 0.2, 0.95, true],
    ['calibrated HIGH', 0.2, 0.2, true],
    ['verdict LOW', 0.2, 0.2, true],
    ['verdict MINIMAL', 0.2, 0.2, false],
  ])('of %s, for %d → %d, is met: %s', (text, baseline, adaptive, met) => {
    expect(isExpectationMet(parseExpectation(text), buildScores(adaptive, { baseline }))).toBe(met);
  });
});

describe('a relation', () => {
  const cases = [
    buildCase('Add 2 and 2', '', { name: 'base' }),
    buildCase('Add 222 and 987', 'harder than BASE'),
    buildCase('Please add 2 and 2', 'about the same as parent', { parent: 'Add 2 and 2' }),
    buildCase('Count to three', 'easier than "Add 222 and 987"'),
    buildCase('Name a bird', 'harder than absent'),
  ];

  it('compares with the case of that name, prompt or parent, and is missed if there is none', () => {
    const check = (scores: number[]) =>
      checkExpectations(
        cases,
        scores.map((score) => buildScores(score)),
      ).map(({ met }) => met);
    expect(check([0.3, 0.31, 0.35, 0.3, 1])).toEqual([null, true, true, true, false]);
    expect(check([0.3, 0.3, 0.36, 0.3, 1])).toEqual([null, false, false, false, false]);
    expect(findUnresolvedRelation(cases)).toBe(4);
  });

  it('follows a case whose name and prompt are edited', () => {
    const edited = replaceCase(cases, 0, buildCase('Add 3 and 3'));
    expect(resolveCaseLinks(edited)).toEqual(resolveCaseLinks(cases));
  });

  it('brings the cases that it needs into a filtered export', () => {
    expect(addRelatedCases(cases, [3])).toEqual([3, 1, 0]);
  });

  it('keeps its cases in one group, as do a shared stem and a shared absent parent', () => {
    const group = groupCases([
      ...cases,
      buildCase('name a bird!\nA. Owl\nB. Cod'),
      buildCase('One', '', { parent: 'Removed' }),
      buildCase('Two', '', { parent: 'Removed' }),
    ]);
    expect(Array.from(group, (id) => group.indexOf(id))).toEqual([0, 0, 0, 0, 4, 4, 6, 6]);
  });
});

describe('pasted lines', () => {
  it('become cases, with the expectations of a second column and without its header', () => {
    expect(parseCaseLines('Prompt\tExpected\r\nWhy?\thigh\r\n\r\n  How? \t\n')).toEqual([
      { prompt: 'Why?', expected: { of: 'level', least: 'HIGH', most: 'HIGH' } },
      { prompt: 'How?', expected: null },
    ]);
  });

  it.each([
    ['"Sum these:\r\n1, ""2""\r\n\r\n3"\r\nWhy?\r\n', ['Sum these:\n1, "2"\n\n3', 'Why?']],
    ['"A\tB\nC"\tLOW\nWhy?\tHIGH', ['A\tB\nC', 'Why?']],
    ['Question\nWhy?\nprompt', ['Why?', 'prompt']],
    ['prompt', ['prompt']],
    ['"Hello" in French?\n"To be"\n"Unclosed\nWhy?', ['"Hello" in French?', '"To be"', '"Unclosed', 'Why?']],
  ])('%j hold the prompts %j', (text, prompts) => {
    expect(parseCaseLines(text).map(({ prompt }) => prompt)).toEqual(prompts);
  });

  it('are refused by the number of a line whose second column is no expectation', () => {
    expect(() => parseCaseLines('Why?\n\nWhere?\tParis')).toThrow(/^Line 3, .*"Paris"/);
  });
});

it('marks every case of the stress test as model-labelled, so that a copy or an export still says so', () => {
  expect(new Set(STRESS_SUITE.cases.map(({ id }) => id)).size).toBe(60);
  expect(STRESS_SUITE.cases.filter(({ tags }) => !tags.includes('model-labelled'))).toEqual([]);
});
