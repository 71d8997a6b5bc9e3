import { computeMeanBy } from '../math/records.ts';
import type { Confidence } from '../scoring/assessment.ts';

export const DEFAULT_BUDGET = 0.1;
export const ROUTES = ['usual', 'stronger', 'review'] as const;

export const REVIEW_REASONS = ['low confidence', 'caution'] as const;

export type Route = (typeof ROUTES)[number];

export interface TriageRow {
  /** The usual model's failure probability. It excludes the row's own outcomes, which evaluate it. */
  usualChance: number;
  /** Null if no stronger model is selected. */
  strongerChance: number | null;
  /** The usual model's measured failure rate on the row; null if it was not tested. */
  usualFailure: number | null;
  strongerFailure: number | null;
  reviewReason: (typeof REVIEW_REASONS)[number] | null;
}

/** The effect of escalating every ranked row whose `usualChance` is at least `threshold`. */
export interface CurvePoint {
  /** Null if no row is escalated. */
  threshold: number | null;
  /** Escalated rows, as a fraction of all rows. */
  escalated: number;
  /** Failures in the escalated rows, as a fraction of the failures in all rows. */
  caught: number;
  /** The expected value of `caught` for a uniform sample of as many ranked rows. */
  random: number;
}

export interface TriageOptions {
  /** The largest fraction of all rows that may be escalated. */
  budget: number;
  /** If false, rows with a `reviewReason` are ranked like the others. */
  reviews: boolean;
}

export interface TriagePlan extends CurvePoint, TriageOptions {
  counts: Record<Route, number>;
  /** `measured` if the usual model has a measured failure on any row; the curve then counts only measured failures. */
  basis: 'measured' | 'predicted';
  /** The rows that have an outcome of the usual model, and the sum of their failure rates. */
  measured: { rows: number; failures: number };
  /** Failures in the rows for review, as a fraction of the failures in all rows. */
  inReview: number;
  /** Null without a stronger model. In `after`, rows for review count as answered by the usual model. */
  failureRate: {
    basis: 'measured' | 'predicted';
    rows: number;
    before: number;
    after: number;
    stronger: number;
  } | null;
  /** At most `MAX_CURVE_POINT_COUNT` points, including both ends and the selected point. */
  curve: CurvePoint[];
}

const MAX_CURVE_POINT_COUNT = 202;
/** Absorbs floating-point error in the comparison with `budget`. */
const TOLERANCE = 1e-12;

export function getReviewReason(confidence: Confidence, isCautioned: boolean): TriageRow['reviewReason'] {
  if (confidence === 'low') return 'low confidence';
  return isCautioned ? 'caution' : null;
}

export function getRoute(row: TriageRow, plan: Pick<TriagePlan, 'threshold' | 'reviews'>): Route {
  if (plan.reviews && row.reviewReason !== null) return 'review';
  return plan.threshold !== null && row.usualChance >= plan.threshold ? 'stronger' : 'usual';
}

function computeFailureRates(
  rows: readonly TriageRow[],
  isEscalated: (row: TriageRow) => boolean,
): TriagePlan['failureRate'] {
  if (rows.length === 0 || rows[0].strongerChance === null) return null;
  const measuredRows = rows.filter((row) => row.usualFailure !== null && row.strongerFailure !== null);
  const [basis, sample, usual, stronger] =
    measuredRows.length > 0
      ? (['measured', measuredRows, 'usualFailure', 'strongerFailure'] as const)
      : (['predicted', rows, 'usualChance', 'strongerChance'] as const);
  return {
    basis,
    rows: sample.length,
    before: computeMeanBy(sample, (row) => row[usual] ?? 0),
    after: computeMeanBy(sample, (row) => row[isEscalated(row) ? stronger : usual] ?? 0),
    stronger: computeMeanBy(sample, (row) => row[stronger] ?? 0),
  };
}

/**
 * Finds the lowest threshold that escalates at most `budget` of `rows`, with the cumulative gains curve. Rows with
 * equal `usualChance` share a route, so a tie can leave part of the budget unused.
 */
export function planTriage(rows: readonly TriageRow[], options: TriageOptions): TriagePlan {
  const measured = {
    rows: rows.filter(({ usualFailure }) => usualFailure !== null).length,
    failures: rows.reduce((sum, { usualFailure }) => sum + (usualFailure ?? 0), 0),
  };
  const basis = measured.failures > 0 ? 'measured' : 'predicted';
  const getFailure = (row: TriageRow) => (basis === 'measured' ? (row.usualFailure ?? 0) : row.usualChance);
  const sumFailures = (subset: readonly TriageRow[]) => subset.reduce((sum, row) => sum + getFailure(row), 0);
  const needsReview = (row: TriageRow) => getRoute(row, { ...options, threshold: null }) === 'review';
  const ranked = rows.filter((row) => !needsReview(row)).sort((a, b) => b.usualChance - a.usualChance);
  const totalFailures = sumFailures(rows) || 1;
  const rankedFraction = sumFailures(ranked) / totalFailures;

  const points: CurvePoint[] = [{ threshold: null, escalated: 0, caught: 0, random: 0 }];
  let caughtFailures = 0;
  for (const [index, row] of ranked.entries()) {
    caughtFailures += getFailure(row);
    if (ranked.at(index + 1)?.usualChance === row.usualChance) continue;
    points.push({
      threshold: row.usualChance,
      escalated: (index + 1) / rows.length,
      caught: caughtFailures / totalFailures,
      random: (rankedFraction * (index + 1)) / ranked.length,
    });
  }
  const selected = points.findLast(({ escalated }) => escalated <= options.budget + TOLERANCE) ?? points[0];
  const escalatedCount = Math.round(selected.escalated * rows.length);
  const stride = Math.ceil(points.length / (MAX_CURVE_POINT_COUNT - 2));
  const routing = { ...options, ...selected };
  return {
    ...routing,
    counts: {
      usual: ranked.length - escalatedCount,
      stronger: escalatedCount,
      review: rows.length - ranked.length,
    },
    basis,
    measured,
    inReview: sumFailures(rows.filter(needsReview)) / totalFailures,
    failureRate: computeFailureRates(rows, (row) => getRoute(row, routing) === 'stronger'),
    curve: points.filter(
      (point, index) => index % stride === 0 || index === points.length - 1 || point === selected,
    ),
  };
}
