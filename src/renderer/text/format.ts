import { roundWithinLevel } from '../../core/scoring/rounding.ts';

const LOCALE = 'en-US';
const MINUS = '−';

/** Placeholder for an undefined metric, such as the AUROC of a slice with one class. */
export const NOT_DEFINED = 'not defined';

export function formatScore(value: number | null, digits = 2): string {
  if (value === null) return NOT_DEFINED;
  const magnitude = Math.abs(value).toFixed(digits);
  return value < 0 && Number(magnitude) > 0 ? MINUS + magnitude : magnitude;
}

/** For a score that is shown beside its risk level. */
export const formatRatedScore = (score: number): string => formatScore(roundWithinLevel(score));

/** A difference, with its sign unless it rounds to zero. */
export function formatChange(value: number, digits = 2): string {
  const text = formatScore(value, digits);
  return Number(text) > 0 ? `+${text}` : text;
}

export function formatPercent(fraction: number | null, digits = 0): string {
  return fraction === null ? NOT_DEFINED : `${formatScore(fraction * 100, digits)}%`;
}

const numberFormat = new Intl.NumberFormat(LOCALE);

/** "42,167", or with a noun "1 question" and "42,167 questions". */
export function formatCount(count: number, noun?: string, plural = `${noun}s`): string {
  const countText = numberFormat.format(count);
  return noun ? `${countText} ${count === 1 ? noun : plural}` : countText;
}

export function formatMegabytes(bytes: number): string {
  return `${numberFormat.format(Math.round(bytes / 1e6))} MB`;
}

export function formatDuration(seconds: number): string {
  return seconds < 90 ? `${Math.max(1, Math.round(seconds))} s` : `${Math.round(seconds / 60)} min`;
}

const dateTimeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatDateTime(timestamp: number | string): string {
  return dateTimeFormat.format(new Date(timestamp));
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function buildFileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['togmal'];
  return `${words.join('-').slice(0, 80)}.${extension}`;
}
