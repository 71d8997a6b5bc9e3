import type { BankKind } from '../../core/scoring/assessment.ts';
import type { BankInfo } from '../state/status.svelte.ts';
import { formatCount, formatMegabytes } from './format.ts';

export const BANK_NAMES: Record<BankKind, string> = { summary: 'Built-in summary', full: 'Full bank' };

export function describeBank({ kind, questions, update }: BankInfo): string {
  if (kind === 'full')
    return `${BANK_NAMES.full} · ${formatCount(questions, 'question')}${update ? ' · update available' : ''}`;
  if (update) return `${BANK_NAMES.summary} + ${formatCount(questions, 'question')}`;
  return questions > 0
    ? `${BANK_NAMES.summary} + ${formatCount(questions, 'question')} of your own`
    : BANK_NAMES.summary;
}

export function describeUpdate({ missingSources, downloadBytes }: NonNullable<BankInfo['update']>): string {
  return missingSources.length > 0
    ? `An update adds ${formatCount(missingSources.length, 'source')} (${formatMegabytes(downloadBytes)} from GitHub), and keeps your own rows.`
    : 'An update refits the predictor, with nothing to download. Your own rows are kept.';
}
