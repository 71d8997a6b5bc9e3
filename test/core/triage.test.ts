import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { describeTriage } from '../../src/core/triage/triage-text.ts';
import { getRoute, planTriage, ROUTES, type TriageRow } from '../../src/core/triage/triage.ts';

const createRow = (usualChance: number, fields: Partial<TriageRow> = {}): TriageRow => ({
  usualChance,
  strongerChance: usualChance / 2,
  usualFailure: null,
  strongerFailure: null,
  reviewReason: null,
  ...fields,
});

const SUBJECT = {
  usual: { name: 'small', label: 'small' },
  stronger: { name: 'large', label: 'large' },
  trainingRowCount: 0,
};
const ROWS = [createRow(0.2), createRow(0.8), createRow(0.6, { reviewReason: 'caution' }), createRow(0.4)];

it('computes a predicted plan', () => {
  const plan = planTriage(ROWS, { budget: 0.25, reviews: true });
  expect(plan).toMatchObject({
    basis: 'predicted',
    threshold: 0.8,
    caught: expect.closeTo(0.8 / 2),
    random: expect.closeTo(1.4 / 3 / 2),
    inReview: expect.closeTo(0.6 / 2),
    failureRate: { before: expect.closeTo(0.5), after: expect.closeTo(0.4) },
  });
  expect(ROWS.map((row) => getRoute(row, plan))).toEqual(['usual', 'stronger', 'review', 'usual']);
  expect(describeTriage(plan, SUBJECT).basis).toMatch(/^Only predicted/);
});

it('evaluates the ranking on measured outcomes, which never change a route', () => {
  const rows = ROWS.with(0, createRow(0.2, { usualFailure: 1, strongerFailure: 1 })).with(
    1,
    createRow(0.8, { usualFailure: 0, strongerFailure: 1 }),
  );
  const plan = planTriage(rows, { budget: 0.25, reviews: true });
  expect(plan).toMatchObject({ basis: 'measured', threshold: 0.8, caught: 0, random: expect.closeTo(1 / 3) });
  expect(plan.failureRate).toEqual({ basis: 'measured', rows: 2, before: 0.5, after: 1, stronger: 1 });
  expect(describeTriage(plan, SUBJECT)).toMatchObject({
    basis: 'Measured on 2 rows, of which 1 failed. That is too few to rely on.',
    warnings: ['large is not measured to fail less often than small on these prompts.'],
  });
});

it('uses as much of the budget as ties allow, with counts that match the routes', () => {
  const rowArbitrary = fc
    .tuple(fc.integer({ min: 1, max: 400 }), fc.constantFrom(null, null, 'caution' as const))
    .map(([chance, reviewReason]) => createRow(chance / 400, { reviewReason }));
  const rowsArbitrary = fc.array(rowArbitrary, { minLength: 1, maxLength: 600, size: 'max' });
  const property = fc.property(rowsArbitrary, fc.nat(100), fc.boolean(), (rows, percent, reviews) => {
    const plan = planTriage(rows, { budget: percent / 100, reviews });
    const listRouted = (route: string) => rows.filter((row) => getRoute(row, plan) === route);
    for (const route of ROUTES) expect(listRouted(route)).toHaveLength(plan.counts[route]);
    const capacity = Math.floor((percent * rows.length) / 100);
    expect(plan.counts.stronger).toBeLessThanOrEqual(capacity);
    const remaining = listRouted('usual').map((row) => row.usualChance);
    const maxRemaining = Math.max(...remaining);
    const tieCount = remaining.filter((chance) => chance === maxRemaining).length;
    if (tieCount > 0) expect(plan.counts.stronger + tieCount).toBeGreaterThan(capacity);
    expect(plan.caught).toBeGreaterThanOrEqual(plan.random - 1e-9);
    expect(plan.curve.length).toBeLessThanOrEqual(202);
    expect(plan.curve.at(-1).caught + plan.inReview).toBeCloseTo(1);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
