import type { ScorerDefinition } from './scorer.ts';

export const calibratedScorer: ScorerDefinition = {
  label: 'Calibrated',
  description:
    'An estimate learned from measured outcomes. Of the bank questions that it scores 0.30, about 30% of models do fail.',
  color: { light: '#3558d6', dark: '#8ba4ff' },
  symbol: 'circle',
  score: ({ estimate }) => estimate,
};
