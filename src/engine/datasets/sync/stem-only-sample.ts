import { formatPrompt, splitOptions } from '../../../core/prompts/question.ts';
import { computeGroupDigest } from '../../bank/digest.ts';
import type { PublicQuestion } from '../source.ts';

const GROUP_SAMPLING_INTERVAL = 6;

/**
 * Users type questions without options, so prediction intervals and familiarity are also calibrated on stem-only
 * text. Returns that text for a deterministic sample of the multiple-choice groups (one in
 * `GROUP_SAMPLING_INTERVAL`), and null otherwise.
 */
export function getStemOnlyText(question: PublicQuestion): string | null {
  if (question.options.length === 0) return null;
  const groupHash = Buffer.from(computeGroupDigest(question.text), 'base64url').readUInt32LE();
  return groupHash % GROUP_SAMPLING_INTERVAL === 0 ? splitOptions(formatPrompt(question)).text : null;
}
