import type { ScorerDefinition } from './scorer.ts';

export const baselineScorer: ScorerDefinition = {
  label: 'Baseline',
  description: 'The mean difficulty of the nearest questions, each weighted by its similarity to the prompt.',
  color: { light: '#737b8c', dark: '#959cac' },
  symbol: 'square',
  score: ({ neighborhood }) => neighborhood.baseline,
};
