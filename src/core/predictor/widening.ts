import { computeQuantile } from '../math/quantile.ts';
import { DEFAULT_COVERAGE, type ResidualBins, type HeldOutScore, computeHalfWidth } from './residual-bins.ts';

/** Multipliers of the prediction interval's half-width at the two ends of familiarity. */
export interface Widening {
  familiar: number;
  unfamiliar: number;
}

/** A held-out question: its absolute error in half-widths of its unwidened interval. */
export interface NormalizedError {
  familiarity: number;
  error: number;
}

/** The widening is concentrated at low familiarity, where questions of an unseen source mostly fall. */
const EXPONENT = 4;
const MIN_MULTIPLIER = 0.85;
const MAX_MULTIPLIER = 3;
const ITERATION_COUNT = 4;

const getUnfamiliarWeight = (familiarity: number) => (1 - familiarity) ** EXPONENT;
const clamp = (value: number, min: number, max: number) => Math.min(max, Math.max(min, value));

export const computeWidening = ({ familiar, unfamiliar }: Widening, familiarity: number): number =>
  familiar + (unfamiliar - familiar) * getUnfamiliarWeight(familiarity);

/** The conformal quantile of the multiplier at one end of familiarity, with the other end's held at `fixed`. */
function calibrateEnd(
  errors: NormalizedError[],
  fixed: number,
  getEndWeight: (familiarity: number) => number,
): number {
  const multipliers = Float32Array.from(
    errors,
    ({ familiarity, error }) => fixed + (error - fixed) / Math.max(1e-6, getEndWeight(familiarity)),
  ).sort();
  return computeQuantile(multipliers, DEFAULT_COVERAGE);
}

/**
 * Solves for the two multipliers in turn, so that `DEFAULT_COVERAGE` is reached both on `heldOut` questions of the
 * bank's own sources and on those of a `heldOutSource`.
 */
export function fitWidening(heldOut: NormalizedError[], heldOutSource: NormalizedError[]): Widening {
  let [familiar, unfamiliar] = [1, 1];
  for (let iteration = 0; iteration < ITERATION_COUNT && heldOutSource.length > 0; iteration++) {
    unfamiliar = clamp(calibrateEnd(heldOutSource, familiar, getUnfamiliarWeight), 1, MAX_MULTIPLIER);
    familiar = clamp(
      calibrateEnd(heldOut, unfamiliar, (familiarity) => 1 - getUnfamiliarWeight(familiarity)),
      MIN_MULTIPLIER,
      1,
    );
  }
  return { familiar, unfamiliar };
}

/** `spread` is the question's residual scale. */
export const normalizeError = (
  bins: ResidualBins,
  { score, difficulty, spread, domain }: Omit<HeldOutScore, 'posterior'>,
): number =>
  Math.abs(score - difficulty) /
  Math.max(1e-6, spread * computeHalfWidth(bins, score, domain, DEFAULT_COVERAGE));
