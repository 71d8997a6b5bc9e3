import type { TuningMetricName } from '../../../core/tuning/bank-metrics.ts';
import { formatChange, formatPercent, formatScore } from '../../text/format.ts';

const isFraction = (name: TuningMetricName) => name === 'outsideRaised' || name === 'easyRaised';

export const formatBankMetric = (name: TuningMetricName, value: number | null): string =>
  isFraction(name) ? formatPercent(value, 1) : formatScore(value, 3);

/** Formats `value - reference`; undefined if either is missing or the difference rounds to zero. */
export function formatMetricChange(
  name: TuningMetricName,
  value: number | null,
  reference: number | null | undefined,
) {
  if (value === null || reference === null || reference === undefined) return undefined;
  const change = value - reference;
  const text = isFraction(name) ? formatChange(100 * change, 1) : formatChange(change, 3);
  if (Number(text) === 0) return undefined;
  const isHigherBetter = name === 'auroc' || name === 'r2' || name === 'outsideRaised';
  return { text: isFraction(name) ? `${text} pts` : text, isBetter: change > 0 === isHigherBetter };
}
