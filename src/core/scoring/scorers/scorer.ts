import type { NearestNeighbors } from '../../datasets/corpus.ts';
import type { Neighborhood } from '../adaptive.ts';
import type { ScoringParameters } from '../parameters.ts';

/** The inputs of a scorer, identical for a user's prompt and for a held-out question. */
export interface ScorerInput {
  /** At least the `k` nearest neighbors. */
  nearest: NearestNeighbors;
  neighborhood: Neighborhood;
  parameters: ScoringParameters;
  /** The fitted predictor's score. */
  estimate: number;
  familiarity: number;
}

export interface ScorerDefinition {
  label: string;
  /** One or two sentences, for tooltips and reports. */
  description: string;
  color: { light: string; dark: string };
  /** Plot marker, which distinguishes the scorer without relying on color. */
  symbol: 'circle' | 'square' | 'diamond' | 'triangle-up' | 'cross' | 'star';
  /** Returns a score in [0, 1]. */
  score(input: ScorerInput): number;
}
