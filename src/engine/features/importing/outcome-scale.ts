import { isFailureName } from './column-kinds.ts';
import { type ImportOptions, OptionRequiredError } from './import-options.ts';
import type { Series } from './importer.ts';
import type { RawScore } from './raw-score.ts';

const PERCENT_NAME_PATTERN = /[%％]|percent|pct|(?<![a-z])(rate|acc(uracy)?)(?![a-z])/i;
const MAXIMUM_IN_NAME_PATTERN = /(?:out[ _]of[ _]|[ (]\/ ?|\bmax\.? ?)([1-9]\d*)\)?$/i;

/** Running statistics of one series' values, from which its scale is inferred. */
export class SeriesStatistics {
  /** These cover only plain numbers. */
  min = Infinity;
  max = -Infinity;
  numberCount = 0;
  negativeCount = 0;
  fractionCount = 0;
  aboveOneCount = 0;
  hundredCount = 0;
  /** Number of pass or fail words, which state their own polarity, and of all valid values. */
  verdictCount = 0;
  valueCount = 0;

  add({ kind, value }: RawScore): void {
    if (value === undefined) return;
    this.valueCount++;
    if (kind === 'verdict') this.verdictCount++;
    if (kind !== 'number') return;
    this.numberCount++;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    if (value < 0) this.negativeCount++;
    else if (value > 1) this.aboveOneCount++;
    else if (value > 0) this.fractionCount++;
    if (value === 100) this.hundredCount++;
  }
}

export interface OutcomeScale {
  /** Maps `score` to [0, 1], where 1 is a pass; undefined if it is not a valid outcome on this scale. */
  normalize(score: RawScore): number | undefined;
  /** True if a high value is a failure. */
  isInverted: boolean;
  notes: string[];
}

/** The number by which the series' plain numbers are divided. Throws if its name and values do not determine it. */
function inferMaximum(name: string, statistics: SeriesStatistics): number {
  const { min, max, numberCount, negativeCount, fractionCount, aboveOneCount, hundredCount } = statistics;
  const namedMaximum = Number(MAXIMUM_IN_NAME_PATTERN.exec(name)?.[1]);
  if (max <= namedMaximum) return namedMaximum;
  // A few values out of range among fractions are typos: they are reported as skipped and do not change the scale.
  const outlierCount = aboveOneCount + negativeCount;
  if (
    outlierCount === 0 ||
    (outlierCount <= fractionCount / 20 && fractionCount < numberCount - outlierCount)
  )
    return 1;
  const isPercent =
    PERCENT_NAME_PATTERN.test(name) || (hundredCount === aboveOneCount && fractionCount === 0);
  if (isPercent && min >= 0 && max <= 100 && (max > 10 || /%|percent/i.test(name))) return 100;
  throw new OptionRequiredError(
    'passMark',
    `"${name}" runs from ${min} to ${max}, and nothing gives its scale. Give the lowest score that passes, or the most that a score can be (100 for percentages).`,
  );
}

/** The scale and polarity of `series`. `passMark` and `outOf` apply to every series. */
export function inferOutcomeScale(
  { name, isInverted: isInvertedByFormat }: Series,
  statistics: SeriesStatistics,
  { passMark, outOf, inverted }: ImportOptions,
): OutcomeScale {
  const requestedPolarity = inverted && Object.hasOwn(inverted, name) ? inverted[name] : undefined;
  const hasOnlyVerdicts = statistics.verdictCount === statistics.valueCount;
  const isInverted = requestedPolarity ?? (!hasOnlyVerdicts && (isInvertedByFormat ?? isFailureName(name)));
  const maximum = passMark === undefined ? (outOf ?? inferMaximum(name, statistics)) : 1;
  const hasNumbers = statistics.numberCount > 0;
  const notes = [
    isInverted && `"${name}" is inverted: a high value or "yes" is a failure.`,
    hasNumbers &&
      maximum !== 1 &&
      `"${name}" is ${maximum === 100 ? 'read as percentages' : `out of ${maximum}`}.`,
    hasNumbers &&
      passMark !== undefined &&
      `In "${name}", ${passMark} or more is a ${isInverted ? 'failure' : 'pass'}.${statistics.max < passMark ? ' No value reaches that.' : ''}`,
  ].filter((note) => note !== false);

  function scaleScore(score: RawScore): number {
    if (score.kind === 'number')
      return passMark === undefined ? score.value / maximum : Number(score.value >= passMark);
    if (score.kind === 'fraction' && passMark !== undefined)
      return Number((passMark > 1 ? score.numerator : score.value) >= passMark);
    return score.value ?? NaN;
  }
  return {
    isInverted,
    notes,
    normalize(score) {
      const value = scaleScore(score);
      if (!(value >= 0 && value <= 1)) return undefined;
      return isInverted && (score.kind !== 'verdict' || hasOnlyVerdicts) ? 1 - value : value;
    },
  };
}
