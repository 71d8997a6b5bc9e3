import { sumPenalties, type Penalties } from './adaptive.ts';
import { getRiskIndex } from './risk.ts';

/**
 * Rounds `score` to `digits` decimals without changing its risk level: 0.304 is LOW, so it becomes 0.31, because
 * 0.30 is MINIMAL.
 */
export function roundWithinLevel(score: number, digits = 2): number {
  const scale = 10 ** digits;
  const units = Math.round(score * scale);
  return (units + getRiskIndex(score) - getRiskIndex(units / scale)) / scale;
}

export const formatScorePercent = (score: number): string => `${Math.round(100 * roundWithinLevel(score))}%`;

/**
 * Rounds `parts` to `digits` decimals so that they sum to `total`, which is already rounded (largest remainder
 * method). A part that is exactly 0 stays 0.
 */
export function roundParts(parts: readonly number[], total: number, digits = 2): number[] {
  const scale = 10 ** digits;
  const units = parts.map((part) => Math.round(part * scale));
  const candidates = [...parts.keys()].filter((index) => parts[index] !== 0);
  const shortfall = Math.round(total * scale) - units.reduce((sum, value) => sum + value, 0);
  const step = Math.sign(shortfall);
  const getRemainder = (index: number) => step * (parts[index] * scale - units[index]);
  for (let count = 0; count < Math.abs(shortfall) && candidates.length > 0; count++)
    units[candidates.reduce((best, index) => (getRemainder(index) > getRemainder(best) ? index : best))] +=
      step;
  return units.map((value) => value / scale);
}

/**
 * The low-similarity, variance and low-average penalties, rounded so that they and the rounded baseline sum to the
 * rounded adaptive score, or to the sum before it was capped at 1.
 */
export function roundPenalties(
  { baseline, penalties }: { baseline: number; penalties: Penalties },
  digits = 2,
): number[] {
  const total =
    roundWithinLevel(baseline + sumPenalties(penalties), digits) - roundWithinLevel(baseline, digits);
  return roundParts([penalties.lowSimilarity, penalties.variance, penalties.lowAverage], total, digits);
}
