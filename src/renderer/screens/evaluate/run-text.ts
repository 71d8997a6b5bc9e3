import { areRunsComparable } from '../../../core/evaluation/comparability.ts';
import type { MetricName, Reference, Run, Slice } from '../../../core/evaluation/run.ts';
import type { Interval } from '../../../core/metrics/bootstrap.ts';
import { PARAMETER_NAMES, PARAMETERS } from '../../../core/scoring/parameters.ts';
import { mapScorers, type Scorer } from '../../../core/scoring/scorers/index.ts';
import { BANK_NAMES } from '../../text/bank.ts';
import { capitalize, formatCount, formatDateTime, formatPercent, formatScore } from '../../text/format.ts';

export const isHigherBetter = (metric: MetricName): boolean => ['auroc', 'aupr', 'r2'].includes(metric);

export const SCORER_LABELS: Record<Scorer | Reference, string> = {
  ...mapScorers(({ label }) => label),
  constant: 'Always the mean',
  sourceMean: 'Each source’s mean',
};

export const RUN_KIND_LABELS: Record<Run['kind'], { name: string; question: string }> = {
  folds: {
    name: 'Cross-validation',
    question: 'How accurate are the scores on new questions like the bank’s?',
  },
  source: {
    name: 'A source left out',
    question: 'How accurate are they on a kind of task that the bank has never seen?',
  },
  file: {
    name: 'Your labelled file',
    question: 'How accurate are they on your own questions and outcomes?',
  },
};

export function formatRunTitle({ kind, settings }: Pick<Run, 'kind' | 'settings'>): string {
  return settings.file ?? RUN_KIND_LABELS[kind].name + (settings.layer === 'own' ? ' of your rows' : '');
}

export function formatRunLabel(run: Pick<Run, 'kind' | 'settings' | 'at'>): string {
  return `${formatRunTitle(run)} · ${run.settings.preset} · ${formatDateTime(run.at)}`;
}

export function formatSliceName({ kind, name }: Slice): string {
  if (kind === 'confidence') return `${capitalize(name)} confidence`;
  return kind === 'source' ? name : capitalize(name);
}

export function formatInterval(interval: Interval | null): string {
  return interval ? interval.map((bound) => formatScore(bound, 3)).join(' to ') : '';
}

/**
 * In a leave-one-source-out run the pooled AUROC mostly compares sources, so the mean within-source AUROC is
 * reported.
 */
function getHeadlineAuroc(run: Run, scorer: Scorer): number | null {
  return run.kind === 'source' ? run.insideSources.mean[scorer] : run[scorer].auroc;
}

export function formatRunHeadline(run: Run): string {
  const auroc = getHeadlineAuroc(run, 'calibrated');
  const subject = run.kind === 'source' ? 'Inside an unseen source, the' : 'The';
  return auroc === null
    ? 'The questions are all hard or all easy, so there is no ranking to test.'
    : `${subject} calibrated score ranks a hard question above an easy one ${formatPercent(auroc)} of the time.`;
}

export function formatRunDetails(run: Run): string {
  const { calibrated } = run;
  const [baseline, adaptive] = [getHeadlineAuroc(run, 'baseline'), getHeadlineAuroc(run, 'adaptive')];
  const comparisonText =
    baseline === null
      ? ''
      : `The baseline does so ${formatPercent(baseline)} of the time and the adaptive score ${formatPercent(adaptive)}; chance is 50%. `;
  return `${comparisonText}The 80% range held the true difficulty of ${formatPercent(calibrated.coverage)} of questions, and was ${formatScore(calibrated.width)} wide on average.`;
}

export function formatRunParameters({ settings: { parameters, domains } }: Run): string {
  const values = parameters.adaptive
    ? PARAMETER_NAMES.map((name) => `${PARAMETERS[name].label.toLowerCase()} ${parameters[name]}`).join(', ')
    : `neighbours ${parameters.k}, adaptive scoring off`;
  const overriddenDomains = Object.keys(domains);
  return overriddenDomains.length > 0
    ? `${values}; own settings for ${overriddenDomains.join(', ')}`
    : values;
}

export function formatRunMetadata({
  questions: questionCount,
  hardShare: hardFraction,
  unfamiliarShare: unfamiliarFraction,
  leftOut: excludedCount,
  settings,
  at: createdAt,
}: Run): Record<string, string> {
  return {
    Tested: `${formatCount(questionCount, 'question')}, ${formatPercent(hardFraction)} hard, ${formatPercent(unfamiliarFraction)} unfamiliar`,
    ...(excludedCount > 0 && { 'Left out': `${formatCount(excludedCount, 'row')} already in the bank` }),
    Bank: BANK_NAMES[settings.bank],
    Preset: settings.preset,
    Run: formatDateTime(createdAt),
  };
}

/** Says why `other` is neither better nor worse than `run`; undefined if they are comparable. */
export function describeIncomparability(run: Run, other: Run): string | undefined {
  if (areRunsComparable(run, other)) return undefined;
  return `The compared run tested different data (${formatRunTitle(other)}, ${formatCount(other.questions, 'question')}), so a difference does not mean better or worse.`;
}
