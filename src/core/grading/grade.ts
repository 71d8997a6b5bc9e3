import { parseConversation } from '../prompts/conversation.ts';
import { splitOptions } from '../prompts/question.ts';
import { normalizeUnicode } from '../prompts/unicode.ts';
import { extractBoolean, extractChoice, findOptionByText, readLeadingBoolean } from './extract-choice.ts';
import { extractNumber, parseEntireNumber, type ParsedNumber } from './extract-number.ts';
import { containsPhrase, listStatedAnswers, normalizeAnswer } from './final-answer.ts';
import {
  compilePattern,
  findPatternError,
  parseGrader,
  type AnswerKey,
  type Grader,
  type GraderName,
} from './grader.ts';
import { parseJudgeVerdict } from './judge.ts';

export const GRADES = ['pass', 'fail', 'ungraded'] as const;
export type Grade = (typeof GRADES)[number];

export interface GradeResult {
  grade: Grade;
  /** One sentence for the user. It may quote the response, so it must be displayed as text. */
  reason: string;
}

export interface GradableResponse {
  /** Without the model's reasoning. */
  text: string;
  /** True when generation stopped at a length limit. */
  isTruncated: boolean;
  /** Why the request failed; null if it succeeded. */
  error: string | null;
  /** The judge model's reply, for the `judge` grader. */
  judgeReply?: string | null;
}

export interface GradableItem extends AnswerKey {
  prompt: string;
}

/** Tests a user's pattern under a timeout, which core cannot enforce itself. Returns undefined on a timeout. */
export type PatternMatcher = (pattern: RegExp, text: string) => boolean | undefined;

/** The answer options of the last user turn. */
export const listOptions = (prompt: string): readonly string[] =>
  splitOptions(parseConversation(prompt).findLast(({ role }) => role === 'user')?.content ?? '').options;

function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The option that `answer` names, by its letter or by its whole text. */
export function resolveOptionLetter(answer: string, options: readonly string[]): string | undefined {
  const letter =
    /^\(?([a-z])[).]?$/i.exec(answer)?.[1] ??
    (options.length > 0 ? /^\(?([A-Z])[).] /.exec(answer)?.[1] : undefined);
  if (letter !== undefined && (options.length === 0 || parseInt(letter, 36) - 10 < options.length))
    return letter.toUpperCase();
  const isOptionText = options.some((option) => normalizeAnswer(option) === normalizeAnswer(answer));
  return isOptionText ? findOptionByText(answer, options) : undefined;
}

export function inferGraderName({ prompt, answer = '' }: GradableItem): GraderName {
  if (answer === '') return 'manual';
  if (resolveOptionLetter(answer, listOptions(prompt))) return 'choice';
  if (parseEntireNumber(answer)) return 'number';
  if (/^(?:yes|no|true|false)\.?$/i.test(answer)) return 'boolean';
  // A path such as /usr/bin/ has no metacharacter.
  if (/^\/.*[\\^$*+?|([].*\/[imsuv]*$/s.test(answer) && !findPatternError(answer)) return 'regex';
  return /^[[{]/.test(answer) && tryParseJson(answer) !== undefined ? 'json' : 'contains';
}

export const resolveGrader = (item: GradableItem): Grader =>
  parseGrader(item.grader ?? '') ?? { name: inferGraderName(item) };

/** Why `item`'s grader cannot use its answer, or undefined if it can. An item with no answer is valid. */
export function findAnswerKeyError(item: GradableItem): string | undefined {
  const { answer = '', prompt } = item;
  if (answer === '') return undefined;
  const { name } = resolveGrader(item);
  const describe = (requirement: string) =>
    `The ${name} grader needs ${requirement}, and the answer is ${quote(answer)}.`;
  if (name === 'choice' && !resolveOptionLetter(answer, listOptions(prompt)))
    return describe("an option's letter or text");
  if (name === 'number' && !parseEntireNumber(answer)) return describe('a number');
  if (name === 'boolean' && readLeadingBoolean(answer) === undefined)
    return describe('yes, no, true or false');
  if (name === 'json' && tryParseJson(answer) === undefined) return describe('JSON or no answer');
  return name === 'regex' ? findPatternError(answer) : undefined;
}

const quote = (text: string) => `"${text.length > 80 ? `${text.slice(0, 79)}…` : text}"`;
const createUngraded = (reason: string): GradeResult => ({ grade: 'ungraded', reason });
const createGraded = (isPassed: boolean, reason: string): GradeResult => ({
  grade: isPassed ? 'pass' : 'fail',
  reason,
});

function describeComparison(isPassed: boolean, actual: string | undefined, expected: string): GradeResult {
  if (actual === undefined) return createGraded(false, `No single answer was found; expected ${expected}.`);
  return createGraded(
    isPassed,
    `Answered ${actual}${isPassed ? ', as expected' : `; expected ${expected}`}.`,
  );
}

/** An expected value with two or more decimals, or a fraction, is taken to allow for rounding. */
function getDefaultTolerance({ text, value }: ParsedNumber): number {
  if (text.includes('/')) return Math.min(5e-4, Math.abs(value) / 100);
  const decimalCount = /\.(\d+)%?$/.exec(text)?.[1].length ?? 0;
  return decimalCount >= 2 && !/[e^]/i.test(text) ? 0.5 * 10 ** -decimalCount : 0;
}

function isNumberAccepted(actual: ParsedNumber, expected: ParsedNumber, { tolerance }: Grader): boolean {
  if (!tolerance && actual.integer !== undefined && expected.integer !== undefined)
    return actual.integer === expected.integer;
  const maxError = tolerance
    ? tolerance.value * (tolerance.isRelative ? Math.abs(expected.value) : 1)
    : getDefaultTolerance(expected);
  const candidates = [(actual.value * actual.scale) / expected.scale];
  // A scale on one side only may be the question's unit: "50%" answers both 0.5 and 50.
  if (actual.scale === 1 || expected.scale === 1) candidates.push(actual.value);
  return candidates.some(
    (value) => Math.abs(value - expected.value) <= maxError + 1e-14 * Math.abs(expected.value),
  );
}

const sortKeys = (_key: string, value: unknown) =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

function gradeJson(text: string, answer: string): GradeResult {
  const value = [text, text.split(/```(?:json)?/i)[1] ?? '']
    .map(tryParseJson)
    .find((json) => json !== undefined);
  if (value === undefined) return createGraded(false, 'The response is not valid JSON.');
  if (answer === '') return createGraded(true, 'The response is valid JSON.');
  try {
    const isEqual = JSON.stringify(value, sortKeys) === JSON.stringify(tryParseJson(answer), sortKeys);
    return createGraded(isEqual, `The JSON ${isEqual ? 'equals' : 'differs from'} the expected value.`);
  } catch {
    return createUngraded('The JSON is nested too deeply to compare.');
  }
}

function gradeByJudge(reply: string | null | undefined): GradeResult {
  if (reply === null || reply === undefined)
    return createUngraded('No judge model has graded this response.');
  const verdict = parseJudgeVerdict(reply);
  return verdict === undefined
    ? createUngraded(`The judge model gave no verdict: ${quote(reply)}`)
    : createGraded(verdict, `The judge model said: ${reply.slice(-400).trim()}`);
}

/** Why `response` holds no complete answer, or undefined if it does. */
export function findIncompleteReason({ text, isTruncated, error }: GradableResponse): string | undefined {
  if (error !== null) return error;
  if (isTruncated) return 'The response reached the token limit. Raise the limit to grade it.';
  return text.trim() === '' ? 'The response is empty.' : undefined;
}

/** Grades `response`. A failed request, and an empty or truncated response, is ungraded and never a failure. */
export function gradeResponse(
  item: GradableItem,
  response: GradableResponse,
  matchPattern: PatternMatcher,
): GradeResult {
  const problem = findIncompleteReason(response) ?? findAnswerKeyError(item);
  if (problem !== undefined) return createUngraded(problem);
  const { prompt, answer = '' } = item;
  const { text } = response;
  const grader = resolveGrader(item);
  if (grader.name === 'json') return gradeJson(text, answer);
  if (answer === '') return createUngraded('The prompt has no expected answer.');

  switch (grader.name) {
    case 'manual':
      return createUngraded('The prompt is graded by hand.');
    case 'judge':
      return gradeByJudge(response.judgeReply);
    case 'choice': {
      const options = listOptions(prompt);
      const [actual, expected = ''] = [extractChoice(text, options), resolveOptionLetter(answer, options)];
      return describeComparison(actual === expected, actual, expected);
    }
    case 'number': {
      const [actual, expected] = [extractNumber(text, prompt), parseEntireNumber(answer)];
      const isPassed =
        actual !== undefined && expected !== undefined && isNumberAccepted(actual, expected, grader);
      return describeComparison(isPassed, actual?.text, answer);
    }
    case 'boolean': {
      const actual = extractBoolean(text);
      const actualText = actual === undefined ? undefined : actual ? 'yes' : 'no';
      return describeComparison(actual === readLeadingBoolean(answer), actualText, answer);
    }
    case 'exact': {
      const normalize = (value: string) =>
        normalizeUnicode(value).toLowerCase().replace(/\s+/g, ' ').trim().replace(/\.$/, '');
      const match = [text, ...listStatedAnswers(text).slice(0, 1)].find(
        (value) => normalize(value) === normalize(answer),
      );
      return describeComparison(match !== undefined, quote(match ?? text), quote(answer));
    }
    case 'contains': {
      const isPassed = containsPhrase(text, answer);
      return createGraded(
        isPassed,
        `The response ${isPassed ? 'contains' : 'does not contain'} ${quote(answer)}.`,
      );
    }
    case 'regex': {
      const isPassed = matchPattern(compilePattern(answer), text);
      if (isPassed === undefined)
        return createUngraded(`The pattern ${quote(answer)} timed out. Simplify it.`);
      return createGraded(
        isPassed,
        `The response ${isPassed ? 'matches' : 'does not match'} ${quote(answer)}.`,
      );
    }
  }
}
