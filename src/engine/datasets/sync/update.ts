import type { Predictor } from '../../../core/predictor/predictor.ts';
import type { PublicSource } from '../source.ts';

/** Whether an earlier release fitted `predictor`. */
export const isPredictorOutdated = (predictor: Predictor): boolean => predictor.version === undefined;

export const listMissingSources = (sources: PublicSource[], storedNames: string[]): PublicSource[] =>
  sources.filter(({ name }) => !storedNames.includes(name));
