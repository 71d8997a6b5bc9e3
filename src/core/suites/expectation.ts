import { z } from 'zod';
import { TogmalError } from '../../shared/errors.ts';
import { normalizeUnicode } from '../prompts/unicode.ts';
import type { Verdict } from '../scoring/assessment.ts';
import { RISK_LEVELS, getRiskLevel, type Risk } from '../scoring/risk.ts';
import { SCORERS, type Scorer } from '../scoring/scorers/index.ts';

const [MIN_LEVEL, MAX_LEVEL] = [RISK_LEVELS[0], RISK_LEVELS[4]];
/** Absorbs floating-point error, so that 0.3 − 0.2 counts as a rise of 0.1. */
const TOLERANCE = 1e-9;

const getLevelIndex = (level: Risk) => RISK_LEVELS.indexOf(level);
const marginError = { error: 'a margin must be a number between 0 and 1' };
const riseError = { error: 'a rise must be a number between 0 and 1' };

export const SCORE_NAMES = [...SCORERS, 'verdict'] as const;

export type ScoreName = (typeof SCORE_NAMES)[number];

export type CaseScores = Record<Scorer, number> & { verdict: Pick<Verdict, 'score' | 'risk'> };

/** The largest difference between two scores that are "about the same". */
export const DEFAULT_MARGIN = 0.05;

export const RELATION_LABELS = { harder: 'harder than', easier: 'easier than', same: 'about the same as' };

/** The score that an expectation is on; the adaptive score if omitted. */
const scoreNameSchema = z.enum(SCORE_NAMES).optional();

/** A range of risk levels, a bound on the adaptive score's rise above the baseline, or a relation to another case. */
export const expectationSchema = z.discriminatedUnion('of', [
  z
    .strictObject({
      of: z.literal('level'),
      on: scoreNameSchema,
      least: z.enum(RISK_LEVELS),
      most: z.enum(RISK_LEVELS),
    })
    .refine(({ least: minLevel, most: maxLevel }) => getLevelIndex(minLevel) <= getLevelIndex(maxLevel), {
      error: 'the lower level must come first',
    }),
  z.strictObject({
    of: z.literal('rise'),
    bound: z.enum(['least', 'most']),
    rise: z.number(riseError).min(0, riseError).max(1, riseError),
  }),
  z.strictObject({
    of: z.literal('relation'),
    on: scoreNameSchema,
    relation: z.enum(['harder', 'easier', 'same']),
    /** The other case's name or prompt, or "parent". */
    to: z.string().min(1, { error: 'Choose the case to compare with' }),
    /** Replaces `DEFAULT_MARGIN`; used only by the relation "same". */
    margin: z.number(marginError).min(0, marginError).max(1, marginError).optional(),
  }),
]);

export type Expectation = z.output<typeof expectationSchema>;

export const getExpectedScoreName = (expected: Expectation): ScoreName =>
  (expected.of === 'rise' ? undefined : expected.on) ?? 'adaptive';

export const getCaseScore = (scores: CaseScores, name: ScoreName): number =>
  name === 'verdict' ? scores.verdict.score : scores[name];

/** The verdict's level can be above its score's, so it is not derived from the score. */
export const getCaseLevel = (scores: CaseScores, name: ScoreName): Risk =>
  name === 'verdict' ? scores.verdict.risk : getRiskLevel(scores[name]);

/** `otherScores` belong to the case that a relation refers to. Without them, a relation is not met. */
export function isExpectationMet(
  expected: Expectation,
  scores: CaseScores,
  otherScores?: CaseScores,
): boolean {
  const name = getExpectedScoreName(expected);
  if (expected.of === 'level') {
    const levelIndex = getLevelIndex(getCaseLevel(scores, name));
    return levelIndex >= getLevelIndex(expected.least) && levelIndex <= getLevelIndex(expected.most);
  }
  if (expected.of === 'rise') {
    const excess = scores.adaptive - scores.baseline - expected.rise;
    return expected.bound === 'least' ? excess >= -TOLERANCE : excess <= TOLERANCE;
  }
  if (!otherScores) return false;
  const difference = getCaseScore(scores, name) - getCaseScore(otherScores, name);
  if (expected.relation === 'same')
    return Math.abs(difference) <= (expected.margin ?? DEFAULT_MARGIN) + TOLERANCE;
  return (expected.relation === 'harder' ? difference : -difference) > TOLERANCE;
}

/** Formats `expected` in the syntax that `parseExpectation` accepts. */
export function describeExpectation(expected: Expectation): string {
  const name = getExpectedScoreName(expected);
  return `${name === 'adaptive' ? '' : `${name} `}${describeCondition(expected)}`;
}

function describeCondition(expected: Expectation): string {
  if (expected.of === 'rise') return `rise at ${expected.bound} ${expected.rise}`;
  if (expected.of === 'relation') {
    const { relation, margin, to } = expected;
    const label =
      relation === 'same' && margin !== undefined ? `within ${margin} of` : RELATION_LABELS[relation];
    return `${label} ${/^[\w-]+$/.test(to) ? to : JSON.stringify(to)}`;
  }
  const { least: minLevel, most: maxLevel } = expected;
  if (minLevel === maxLevel) return minLevel;
  if (minLevel === MIN_LEVEL) return `at most ${maxLevel}`;
  return maxLevel === MAX_LEVEL ? `at least ${minLevel}` : `${minLevel} to ${maxLevel}`;
}

/** Formats the scores that `isExpectationMet` compares with `expected`. */
export function describeActualScores(
  expected: Expectation,
  scores: CaseScores,
  otherScores?: CaseScores,
): string {
  if (expected.of === 'rise') return `a rise of ${(scores.adaptive - scores.baseline).toFixed(3)}`;
  const name = getExpectedScoreName(expected);
  const actual = `${name} ${getCaseScore(scores, name).toFixed(3)}`;
  if (expected.of === 'level') return `${actual} (${getCaseLevel(scores, name)})`;
  return `${actual} against ${otherScores ? getCaseScore(otherScores, name).toFixed(3) : 'a case that is not in the suite'}`;
}

export const EXPECTATION_EXAMPLES =
  '"HIGH", "LOW to MODERATE", "at least MODERATE", "verdict at most LOW", "rise at least 0.1" or "harder than NAME"';

const SCORE_NAME_PATTERN = new RegExp(`^(${SCORE_NAMES.join('|')})(?: score)?(?: is\\b|:|\\b)\\s*`, 'i');
const RELATION_PATTERN =
  /^(?:(harder|easier) than|(?:about )?(?:the )?same as|within (\d*[.,]?\d+(?:e-\d+)?) of)\s+(.+)$/is;

const BOUND_PATTERNS = {
  least: /at least|>=|≥|\bmin(?:imum)?\b\.?|or (?:higher|more|above)|(?<=[a-z] ?)\+$/,
  most: /at most|<=|≤|\bmax(?:imum)?\b\.?|or (?:lower|less|below)|^up to/,
};

export function parseExpectation(text: string): Expectation {
  const parsed = expectationSchema.safeParse(parseExpectationFields(text));
  if (parsed.success) return parsed.data;
  throw new TogmalError(
    'invalid-input',
    `"${text.slice(0, 60)}" is not an expectation. Write it like ${EXPECTATION_EXAMPLES}. The levels are ${RISK_LEVELS.join(', ')}, and a rise is between 0 and 1`,
  );
}

function parseExpectationFields(text: string): unknown {
  const [prefix = '', name = 'adaptive'] = SCORE_NAME_PATTERN.exec(text.trim()) ?? [];
  const condition = text.trim().slice(prefix.length);
  const fields = parseRelationFields(condition) ?? parseBoundFields(condition);
  return name.toLowerCase() === 'adaptive' ? fields : { ...fields, on: name.toLowerCase() };
}

function parseRelationFields(text: string): object | null {
  const match = RELATION_PATTERN.exec(text);
  if (!match) return null;
  const [, relation = 'same', margin, reference] = match;
  return {
    of: 'relation',
    relation: relation.toLowerCase(),
    to: unquoteReference(reference),
    ...(margin && { margin: Number(margin.replace(',', '.')) }),
  };
}

/** A quoted `reference` is a JSON string if it was exported, and may be plain text if it was typed. */
function unquoteReference(reference: string): unknown {
  if (!/^["“].*["”]$/s.test(reference)) return reference;
  try {
    return JSON.parse(reference);
  } catch {
    return reference.slice(1, -1);
  }
}

function parseBoundFields(text: string): object | null {
  const normalized = normalizeUnicode(text, 'NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim();
  const bound = (['least', 'most'] as const).find((side) => BOUND_PATTERNS[side].test(normalized));
  const rest = (bound ? normalized.replace(BOUND_PATTERNS[bound], '') : normalized).trim();

  const riseMatch = /^rises?(?: of| by)? *\+?(\d*[.,]?\d+(?:e-\d+)?)$/.exec(rest);
  if (riseMatch) return { of: 'rise', bound, rise: Number(riseMatch[1].replace(',', '.')) };

  const [first, last = first, ...extraLevels] = rest.toUpperCase().split(/ ?(?:\bTO\b|\.{2,3}|[-–—]) ?/);
  if (extraLevels.length > 0 || (bound && first !== last)) return null;
  return {
    of: 'level',
    least: bound === 'most' ? MIN_LEVEL : first,
    most: bound === 'least' ? MAX_LEVEL : last,
  };
}
