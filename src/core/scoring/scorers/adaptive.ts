import { computeAdaptiveScore } from '../adaptive.ts';
import type { ScorerDefinition } from './scorer.ts';

export const adaptiveScorer: ScorerDefinition = {
  label: 'Adaptive',
  description:
    'The baseline plus penalties for having no close neighbours. It is a caution and makes the score no more accurate.',
  color: { light: '#d96c0b', dark: '#f59a45' },
  symbol: 'diamond',
  score: ({ neighborhood, parameters }) => computeAdaptiveScore(neighborhood, parameters),
};
