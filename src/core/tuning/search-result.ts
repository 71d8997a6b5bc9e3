import type { Interval } from '../metrics/bootstrap.ts';
import { PARAMETERS, type ParameterName, type ScoringParameters } from '../scoring/parameters.ts';
import type { Settings } from '../scoring/preset.ts';
import type { TuningMetrics } from './bank-metrics.ts';
import { listGridPoints, getGridValues, listVariedParameters, type Grid } from './grid.ts';
import { toUtility, computeNullableMean, OBJECTIVES, type ObjectiveName } from './objectives.ts';
import { PENALTY_PARAMETERS } from './penalty-parameters.ts';

/**
 * The objective under two settings, averaged over the same outer folds. `interval` is the confidence interval of
 * `value − reference`.
 */
export interface Comparison {
  value: number | null;
  reference: number | null;
  interval: Interval | null;
}

export interface DomainResult extends Comparison {
  domain: string;
  /** Number of questions that the neighbor vote assigned to the domain. */
  questions: number;
  /** `value` is measured with the domain's override, and `reference` with the shared parameters. */
  best: ScoringParameters;
  isKept: boolean;
}

export interface SearchResult {
  objective: ObjectiveName;
  grid: Grid;
  seed: number;
  questions: number;
  outsidePrompts: number;
  /** The point with the best mean over all inner folds. */
  best: ScoringParameters;
  /** The mean over the outer folds, each scored with the point that its inner folds selected. */
  outer: TuningMetrics;
  defaults: TuningMetrics;
  /** Compares `outer` with `defaults` on the objective. */
  comparison: Comparison;
  /**
   * Compares the tuned scores with a constant score, on `getChanceObjective(objective)`. Absent from searches that
   * release 0.1.0 saved.
   */
  chance?: Comparison;
  /** `point` is an index into the result of `listGridPoints`. */
  folds: { point: number; inner: number | null; outer: number | null; defaults: number | null }[];
  /** Each point's mean over the inner folds, in the order of `listGridPoints`. */
  inner: (number | null)[];
  /** `together` compares all per-domain overrides, kept or not, with the shared parameters. */
  byDomain: { domains: DomainResult[]; together: Comparison } | null;
}

export type ComparisonOutcome = 'better' | 'worse' | 'unclear';

/** "better" or "worse" only when the confidence interval excludes 0. */
export function classifyInterval(interval: Interval | null, isHigherBetter: boolean): ComparisonOutcome {
  const gains = interval?.map((bound) => (isHigherBetter ? bound : -bound)) ?? [0];
  if (gains.every((gain) => gain > 0)) return 'better';
  return gains.every((gain) => gain < 0) ? 'worse' : 'unclear';
}

export const classifyComparison = (objective: ObjectiveName, { interval }: Comparison): ComparisonOutcome =>
  classifyInterval(interval, OBJECTIVES[objective].isHigherBetter);

/** A constant score has an ECE of 0, so a search for ECE is compared with chance by its AUROC. */
export const getChanceObjective = (objective: ObjectiveName): ObjectiveName =>
  objective === 'ece' ? 'auroc' : objective;

/** Without a stored `chance` there is no interval, so the point estimate decides. */
export function isBetterThanChance({ objective, chance, comparison, outer }: SearchResult): boolean {
  if (chance)
    return chance.value === null || classifyComparison(getChanceObjective(objective), chance) === 'better';
  if (objective === 'brier') return (outer.r2 ?? 0) > 0;
  if (objective === 'caution') return (comparison.value ?? 0) > 0;
  return ((objective === 'ece' ? outer.auroc : comparison.value) ?? 1) > 0.5;
}

export const computeDifference = ({
  value,
  reference,
}: Pick<Comparison, 'value' | 'reference'>): number | null =>
  value === null || reference === null ? null : value - reference;

const signedNumberFormat = new Intl.NumberFormat('en', {
  minimumFractionDigits: 4,
  maximumFractionDigits: 4,
  signDisplay: 'exceptZero',
});

/** Formats the difference and its 95% confidence interval, e.g. "+0.0120 (+0.0090 to +0.0150)". */
export function describeChange(comparison: Comparison): string {
  const change = computeDifference(comparison);
  const formatSigned = (value: number) => signedNumberFormat.format(value).replace('-', '−');
  if (change === null) return 'not defined';
  return comparison.interval
    ? `${formatSigned(change)} (${comparison.interval.map(formatSigned).join(' to ')})`
    : formatSigned(change);
}

export function buildTunedSettings({ best, byDomain }: SearchResult): Settings {
  const retainedDomains = byDomain?.domains.filter(({ isKept }) => isKept) ?? [];
  return {
    parameters: best,
    domains: Object.fromEntries(retainedDomains.map(({ domain, best }) => [domain, best])),
  };
}

export interface RankedPoint {
  rank: number;
  parameters: ScoringParameters;
  inner: number;
  /** Number of outer folds that selected this point. */
  chosen: number;
}

/** The points on which the objective is defined, best first. */
export function rankGridPoints({ grid, inner, folds, objective }: SearchResult): RankedPoint[] {
  return listGridPoints(grid)
    .flatMap((parameters, pointIndex) => {
      const selectionCount = folds.filter(({ point }) => point === pointIndex).length;
      return inner[pointIndex] === null
        ? []
        : [{ parameters, inner: inner[pointIndex], chosen: selectionCount }];
    })
    .sort((a, b) => toUtility(objective, b.inner - a.inner))
    .map((point, index) => ({ rank: index + 1, ...point }));
}

/**
 * Main effect of each parameter: the range, over its values, of the objective averaged over the rest of the
 * grid. In descending order.
 */
export function computeParameterImportance(result: SearchResult): { name: ParameterName; spread: number }[] {
  const points = rankGridPoints(result);
  return listVariedParameters(result.grid)
    .map((name) => {
      const means = getGridValues(result.grid, name).flatMap(
        (value) =>
          computeNullableMean(
            points.filter(({ parameters }) => parameters[name] === value).map(({ inner }) => inner),
          ) ?? [],
      );
      return { name, spread: Math.max(...means) - Math.min(...means) };
    })
    .sort((a, b) => b.spread - a.spread);
}

/** The printed and exported form of `result`, with point indices replaced by their parameters. */
export function buildSearchDocument(result: SearchResult) {
  const points = listGridPoints(result.grid);
  return {
    ...result,
    inner: undefined,
    folds: result.folds.map((fold) => ({ ...fold, point: points[fold.point] })),
    findings: describeSearchFindings(result),
    importance: computeParameterImportance(result),
    points: rankGridPoints(result),
  };
}

const PENALTY_WEIGHTS = ['lowSimPenalty', 'variancePenalty', 'lowAvgPenalty'] as const;

const OUTCOME_MESSAGES: Record<ComparisonOutcome, string> = {
  better: 'Tuning beats the defaults',
  worse: 'Tuning does worse than the defaults',
  unclear: 'Tuning is not clearly better than the defaults',
};

/** Summarizes `result` in sentences; the first states whether tuning beats chance and the defaults. */
export function describeSearchFindings(result: SearchResult): string[] {
  const { objective, comparison, best, grid, byDomain, chance } = result;
  const formatMetric = (value: number | null) => value?.toFixed(3) ?? 'not defined';
  const { label } = OBJECTIVES[objective];
  const [tunedMetric, defaultMetric] = [comparison.value, comparison.reference].map(formatMetric);
  const isChanceLevel = !isBetterThanChance(result);
  const findings = [
    isChanceLevel
      ? `Tuning is no better than chance on held-out questions: ${label} ${tunedMetric}, and ${defaultMetric} with the defaults.`
      : `${OUTCOME_MESSAGES[classifyComparison(objective, comparison)]} on held-out questions: ${label} ${tunedMetric} against ${defaultMetric}.`,
  ];
  const formatParameterLabels = (names: readonly ParameterName[]) =>
    new Intl.ListFormat('en').format(names.map((name) => PARAMETERS[name].label.toLowerCase()));

  const zeroWeights = PENALTY_WEIGHTS.filter((name) => best[name] === 0);
  if (zeroWeights.length > 0)
    findings.push(`The best point turns off the ${formatParameterLabels(zeroWeights)}.`);
  const inactiveParameters = Object.values(PENALTY_PARAMETERS)
    .filter((names) => zeroWeights.some((weightName) => names.includes(weightName)))
    .flat();
  const boundaryParameters = listVariedParameters(grid).filter((name) => {
    if (inactiveParameters.includes(name)) return false;
    const [values, { min, max }] = [getGridValues(grid, name), PARAMETERS[name]];
    return (best[name] === values[0] || best[name] === values.at(-1)) && best[name] > min && best[name] < max;
  });
  if (boundaryParameters.length > 0)
    findings.push(
      `The best point is on the grid’s edge for ${boundaryParameters.length === listVariedParameters(grid).length ? 'every parameter' : formatParameterLabels(boundaryParameters)}, so a wider grid may find better.`,
    );
  if (byDomain) {
    const retainedDomains = byDomain.domains.filter(({ isKept }) => isKept).map(({ domain }) => domain);
    findings.push(
      retainedDomains.length === 0
        ? 'No domain does clearly better with settings of its own.'
        : `Settings of their own win in ${retainedDomains.length} of ${byDomain.domains.length} domains: ${retainedDomains.join(', ')}.`,
    );
  }
  if (isChanceLevel && chance)
    findings.push(
      `A score that ignores the question has ${OBJECTIVES[getChanceObjective(objective)].label} ${formatMetric(chance.reference)}, and the tuned score differs from it by ${describeChange(chance)}.`,
    );
  return findings;
}
