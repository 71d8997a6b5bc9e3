import type { ScoringParameters } from '../scoring/parameters.ts';
import type { TuningMetrics } from '../tuning/bank-metrics.ts';
import { classifyInterval, type Comparison, type ComparisonOutcome } from '../tuning/search-result.ts';
import { getExpectedScoreName } from './expectation.ts';
import type { CaseContent } from './suite.ts';

export const FIT_OBJECTIVE_NAMES = ['expectations', 'outcomes'] as const;

export type FitObjectiveName = (typeof FIT_OBJECTIVE_NAMES)[number];

interface FitObjective {
  label: string;
  metricLabel: string;
  isHigherBetter: boolean;
  /** True for a case that contributes to the objective and whose contribution depends on the parameters. */
  isLabeled(suiteCase: CaseContent): boolean;
  format(value: number): string;
  chanceLabel: string;
}

export const FIT_OBJECTIVES: Record<FitObjectiveName, FitObjective> = {
  expectations: {
    label: 'Expectations',
    metricLabel: 'Expectations met',
    isHigherBetter: true,
    isLabeled: ({ expected }) =>
      expected !== null && ['baseline', 'adaptive'].includes(getExpectedScoreName(expected)),
    format: (value) => `${Number((100 * value).toFixed(1))}%`,
    chanceLabel: 'the same scores shuffled among the cases',
  },
  outcomes: {
    label: 'Measured failure rates',
    metricLabel: 'Brier score',
    isHigherBetter: false,
    isLabeled: ({ failureRate }) => failureRate !== undefined,
    format: (value) => value.toFixed(3),
    chanceLabel: 'always guessing the mean failure rate',
  },
};

/** The objectives for which some of `cases` have a label. */
export const listFitObjectives = (cases: readonly CaseContent[]): FitObjectiveName[] =>
  FIT_OBJECTIVE_NAMES.filter((name) => cases.some(FIT_OBJECTIVES[name].isLabeled));

/** With fewer independent groups, a bootstrap interval means little, so nothing is held out. */
export const MIN_HELD_OUT_GROUPS = 10;

export interface FrontierPoint {
  parameters: ScoringParameters;
  /** The objective on all labeled cases, none held out. */
  value: number;
  bank: TuningMetrics;
}

export interface SuiteFit {
  objective: FitObjectiveName;
  /** Number of labeled cases, and of the independent groups that they form. */
  cases: number;
  groups: number;
  /** Number of expectations that no parameter affects. They are left out of every value. */
  fixedExpectations: number;
  /** Number of labeled cases that a domain's override scores, whatever the shared parameters. */
  overriddenCases: number;
  best: ScoringParameters;
  /** The objective with `best` on the cases that selected it. */
  fitted: number;
  defaults: number;
  /** Each case scored with the point that the other folds selected. Null below `MIN_HELD_OUT_GROUPS`. */
  heldOut: { value: number; againstDefaults: Comparison; againstChance: Comparison } | null;
  /** Null without a bank of questions. `frontier` starts with `best`; each later point fits less and ranks the bank better. */
  cost: { questions: number; defaults: FrontierPoint; frontier: FrontierPoint[] } | null;
}

export function classifyFit({ objective, heldOut }: SuiteFit): ComparisonOutcome | 'chance' | 'untested' {
  if (!heldOut) return 'untested';
  const classify = ({ interval }: Comparison) =>
    classifyInterval(interval, FIT_OBJECTIVES[objective].isHigherBetter);
  return classify(heldOut.againstChance) === 'better' ? classify(heldOut.againstDefaults) : 'chance';
}

const CONCLUSIONS: Record<ReturnType<typeof classifyFit>, string> = {
  better: 'The fit beats the defaults on held-out cases.',
  unclear: 'The fit is not clearly better than the defaults on held-out cases.',
  worse: 'The fit does worse than the defaults on held-out cases.',
  chance: 'The fit is no better than chance on held-out cases.',
  untested: 'There are too few cases to test this fit.',
};

/** Summarizes `fit` in sentences; the first is the conclusion. */
export function describeFitFindings(fit: SuiteFit): string[] {
  const { objective, heldOut, fitted, groups, fixedExpectations, overriddenCases } = fit;
  const { format, chanceLabel, isHigherBetter } = FIT_OBJECTIVES[objective];
  const outcome = classifyFit(fit);
  const findings = [CONCLUSIONS[outcome]];
  if (heldOut) {
    const formatChange = (change: number) =>
      `${change < 0 ? '−' : '+'}${format(Math.abs(change)).replace('%', ' points')}`;
    const interval = heldOut.againstDefaults.interval?.map(formatChange).join(' to ');
    findings.push(
      `The held-out change from the defaults is ${formatChange(heldOut.value - fit.defaults)} (95% interval ${interval}).`,
      `Chance, which is ${chanceLabel}, gives ${format(heldOut.againstChance.reference ?? NaN)}.`,
    );
    const isOverfitted =
      fitted > heldOut.value === isHigherBetter && format(fitted) !== format(heldOut.value);
    if (isOverfitted) findings.push('The gap between fitted and held out is overfitting.');
  } else {
    findings.push(
      `Holding cases out needs ${MIN_HELD_OUT_GROUPS} unrelated ones, and the suite has ${groups}. These settings may suit no other prompt.`,
    );
  }
  if (outcome === 'chance' && objective === 'expectations')
    findings.push(
      'The scores do not tell these cases apart. Check that the suite expects both high and low scores.',
    );
  if (fixedExpectations > 0)
    findings.push(
      `Expectations on the verdict or the calibrated score (${fixedExpectations}) are left out, as no slider moves them.`,
    );
  if (overriddenCases > 0)
    findings.push(`Cases in a domain with its own settings (${overriddenCases}) keep those.`);
  return findings;
}
