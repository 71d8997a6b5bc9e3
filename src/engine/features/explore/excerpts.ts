import { splitOptions } from '../../../core/prompts/question.ts';
import type { BankSnapshot } from '../../bank/snapshot.ts';
import { getTopicGroup } from '../../bank/summary-partition.ts';

/** In characters; more than a row of a wide table displays. */
const MAX_EXCERPT_LENGTH = 320;

export interface Excerpt {
  /** The start of a question, or a topic group's label. */
  text: string;
  /** The answer key, followed by the option's text if the key is a letter. */
  answer: string | null;
  isGuess: boolean;
}

/** Null if the row `id` is no longer in the bank. */
export function getExcerpt(snapshot: BankSnapshot, id: number): Excerpt | null {
  if (id < 0) {
    const group = getTopicGroup(snapshot, id);
    return group ? { text: group.label, answer: null, isGuess: false } : null;
  }
  const question = snapshot.questions.getById(id);
  if (!question) return null;
  const { prompt, answer, modelsTested } = question;
  const option = answer && /^[A-Z]$/.test(answer) && splitOptions(prompt).options[answer.charCodeAt(0) - 65];
  return {
    text: prompt.slice(0, MAX_EXCERPT_LENGTH),
    answer: (option ? `${answer}. ${option}` : answer)?.slice(0, MAX_EXCERPT_LENGTH) ?? null,
    isGuess: modelsTested === 0,
  };
}
