import { computeExactIdentityKey } from '../../core/prompts/question.ts';
import type { Database } from '../storage/database.ts';
import { computeDigest, computeIdentityDigest } from './digest.ts';

/**
 * Returns a function that gives the identity digest under which a prompt is, or would be, stored. A digest ignores
 * case and indentation, except for questions that a file told apart by those alone (`isExact`).
 */
export function prepareIdentityLookup(db: Database): (prompt: string, isExact?: boolean) => string {
  const selectPrompts = db
    .prepare<[string], string>('SELECT prompt FROM questions WHERE identity = ?')
    .pluck();
  return (prompt, isExact = false) => {
    const exactKey = computeExactIdentityKey(prompt);
    const exactDigest = computeDigest(`\0${exactKey}`);
    if (selectPrompts.get(exactDigest) !== undefined) return exactDigest;
    const digest = computeIdentityDigest(prompt);
    // A question that was stored before its variant appeared keeps its digest.
    const keepsDigest =
      !isExact || selectPrompts.all(digest).some((stored) => computeExactIdentityKey(stored) === exactKey);
    return keepsDigest ? digest : exactDigest;
  };
}
