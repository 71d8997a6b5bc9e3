import type { Route, TriagePlan } from './triage.ts';

/** Below this many measured failures, one failure moves the fraction caught by more than five points. */
const MIN_RELIABLE_FAILURE_COUNT = 20;

export const ROUTE_LABELS: Record<Route, string> = {
  usual: 'Usual model',
  stronger: 'Escalate',
  review: 'Review',
};

interface ModelName {
  name: string;
  label: string;
}

export interface TriageSubject {
  /** Null for the mean over the panel. */
  usual: ModelName | null;
  stronger: ModelName | null;
  /** Rows that are public bank questions, on which the predictor was fitted. */
  trainingRowCount: number;
}

const toPercent = (fraction: number, digits = 0) => `${(100 * fraction).toFixed(digits)}%`;
const countRows = (count: number) => `${count.toLocaleString('en')} ${count === 1 ? 'row' : 'rows'}`;

export const hasReliableMeasurements = ({ measured }: TriagePlan): boolean =>
  measured.failures >= MIN_RELIABLE_FAILURE_COUNT;

function describeThreshold({ threshold, counts, escalated, budget }: TriagePlan): string {
  if (threshold !== null)
    return `Escalate ${countRows(counts.stronger)} (${toPercent(escalated)}): those${counts.review > 0 ? ' outside review' : ''} with a chance of failing of ${toPercent(threshold, 1)} or more.`;
  return counts.usual === 0
    ? 'No row is escalated, because every row needs review.'
    : `No row is escalated: a budget of ${toPercent(budget, 1)} is too small for the riskiest.`;
}

function describeBasis(plan: TriagePlan, usualName: string): string {
  const { basis, measured } = plan;
  if (basis === 'predicted') {
    return measured.rows === 0
      ? `Only predicted: the bank has no outcome of ${usualName} on these prompts.`
      : `Only predicted: no failure was measured on the ${countRows(measured.rows)} with an outcome.`;
  }
  const caveat = hasReliableMeasurements(plan) ? '' : ' That is too few to rely on.';
  return `Measured on ${countRows(measured.rows)}, of which ${Number(measured.failures.toFixed(1)).toLocaleString('en')} failed.${caveat}`;
}

/** The sentences that the command, the window and the report show for `plan`. */
export function describeTriage(plan: TriagePlan, { usual, stronger, trainingRowCount }: TriageSubject) {
  const { basis, threshold, caught, random, counts, inReview, failureRate } = plan;
  const usualName = usual?.label ?? 'any model';
  const details = [
    threshold !== null &&
      `They hold ${toPercent(caught)} of the ${basis} failures, against ${toPercent(random)} for a random choice.`,
    failureRate &&
      threshold !== null &&
      `With ${stronger?.label}, the ${failureRate.basis} failure rate goes from ${toPercent(failureRate.before, 1)} to ${toPercent(failureRate.after, 1)}, over ${countRows(failureRate.rows)}.`,
    counts.review > 0 &&
      `Review ${countRows(counts.review)} with low confidence or a caution (${toPercent(inReview)} of the ${basis} failures).`,
  ];
  const warnings = [
    counts.review > counts.usual + counts.stronger &&
      'Most rows need review, so the threshold decides little. Turn review off (--no-review in the command) to rank them all.',
    failureRate &&
      failureRate.stronger >= failureRate.before &&
      `${stronger?.label} is not ${failureRate.basis} to fail less often than ${usual?.label ?? 'the average model'} on these prompts.`,
    basis === 'measured' &&
      trainingRowCount > 0 &&
      `The predictor was fitted on ${countRows(trainingRowCount)} of this file, so new prompts will gain less.`,
  ];
  const keepTexts = (items: unknown[]) => items.filter((item) => typeof item === 'string');
  return {
    headline: describeThreshold(plan),
    details: keepTexts(details),
    basis: describeBasis(plan, usualName),
    warnings: keepTexts(warnings),
  };
}
