import type { Penalties } from '../../core/scoring/adaptive.ts';

export const PENALTIES: Record<keyof Penalties, { label: string; color: string }> = {
  lowSimilarity: { label: 'No close match', color: 'var(--low-similarity)' },
  variance: { label: 'Uneven neighbours', color: 'var(--variance)' },
  lowAverage: { label: 'Distant neighbours', color: 'var(--low-average)' },
};

export const PENALTY_NAMES = Object.keys(PENALTIES) as (keyof Penalties)[];
