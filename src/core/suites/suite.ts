import type { AnswerKey } from '../grading/grader.ts';
import type { Expectation } from './expectation.ts';

export const MAX_CASE_COUNT = 10_000;
export const MAX_CASE_NAME_LENGTH = 200;

/** A case before a suite assigns its id. */
export interface CaseContent extends AnswerKey {
  prompt: string;
  tags: string[];
  note: string;
  expected: Expectation | null;
  /** A short label by which other cases can refer to this one, instead of by its prompt. */
  name?: string;
  /** The name or prompt of the case that this one is a variation of. They always share a fold. */
  parent?: string;
  /** The measured fraction of attempts that failed, from 0 to 1. */
  failureRate?: number;
}

export interface SuiteCase extends CaseContent {
  id: string;
  /** The scores that ToGMAL published for this prompt, computed on ToGMAL's bank. */
  published?: { baseline: number; adaptive: number };
}

export interface Suite {
  id: string;
  name: string;
  /** Set only on the built-in suites, which are read-only. */
  about?: string;
  cases: SuiteCase[];
}

/** Splits `text` on commas, semicolons and vertical bars into unique, non-empty tags. */
export function splitTags(text: string): string[] {
  return [...new Set(text.split(/[,;|]/).map((tag) => tag.trim()))].filter(Boolean);
}
