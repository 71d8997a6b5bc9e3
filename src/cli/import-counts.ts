import type { ImportCounts } from '../engine/features/importing/store/plan-import.ts';
import { formatInteger } from './print.ts';

const formatCountWithNoun = (amount: number, noun: string) =>
  `${formatInteger(amount)} ${noun}${amount === 1 ? '' : 's'}`;

/** Completes a sentence that starts with "Added" or "It would add". */
export function formatImportCounts(counts: ImportCounts, rerun = false): string {
  const { newQuestions, knownQuestions, newOutcomes, changedOutcomes, unchangedOutcomes, changedDetails } =
    counts;
  const knownText =
    knownQuestions > 0
      ? `, and results for ${formatCountWithNoun(knownQuestions, 'question')} that the bank had`
      : '';
  return [
    newQuestions + knownQuestions === 0
      ? 'nothing that the bank lacks.'
      : `${formatCountWithNoun(newQuestions, 'new question')}${knownText}: ${formatCountWithNoun(counts.outcomes, 'outcome')}.`,
    changedOutcomes + unchangedOutcomes > 0 &&
      `Compared with the source's earlier outcomes: ${formatInteger(newOutcomes)} new, ${formatInteger(changedOutcomes)} changed, ${formatInteger(unchangedOutcomes)} unchanged.`,
    changedOutcomes > 0 &&
      (rerun
        ? 'Each is averaged with its earlier runs.'
        : 'A changed outcome replaces the earlier one; --rerun averages them instead.'),
    changedDetails > 0 &&
      `Questions with a new domain, answer or success rate: ${formatInteger(changedDetails)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
