import type { Penalties } from './adaptive.ts';
import type { Caution } from './assessment.ts';
import { getRiskLevel } from './risk.ts';

export interface AdaptiveResult {
  baseline: number;
  adaptive: number;
  penalties: Penalties;
}

const PENALTY_CAUSES: Record<keyof Penalties, string> = {
  lowSimilarity: 'no bank question is a close match',
  variance: 'the neighbours are unevenly similar',
  lowAverage: 'the neighbours are distant on average',
};

const listFormat = new Intl.ListFormat('en-GB');

/** Reports whether the penalties raised the baseline's level. Causes are listed by descending penalty. */
export function computeCaution({ baseline, adaptive, penalties }: AdaptiveResult): Caution {
  const [from, to] = [getRiskLevel(baseline), getRiskLevel(adaptive)];
  if (from === to) return { raised: false, from, to, reason: null };
  const causes = (Object.keys(PENALTY_CAUSES) as (keyof Penalties)[])
    .filter((name) => penalties[name] > 0)
    .sort((a, b) => penalties[b] - penalties[a])
    .map((name) => PENALTY_CAUSES[name]);
  const reason = `Adaptive scoring raised the baseline from ${from} to ${to}, because ${listFormat.format(causes)}.`;
  return { raised: true, from, to, reason };
}
