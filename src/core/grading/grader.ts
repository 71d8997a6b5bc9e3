import { z } from 'zod';
import { getErrorMessage } from '../../shared/errors.ts';

export const GRADER_NAMES = [
  'choice',
  'number',
  'boolean',
  'exact',
  'contains',
  'regex',
  'json',
  'judge',
  'manual',
] as const;

export type GraderName = (typeof GRADER_NAMES)[number];

export const MAX_ANSWER_LENGTH = 20_000;

/** What the responses to a prompt are graded against. */
export interface AnswerKey {
  /** The expected answer; the pattern for `regex`, and the rubric for `judge`. */
  answer?: string;
  /** A grader specification (see `parseGrader`). If omitted, it is inferred from `answer`. */
  grader?: string;
}

export interface Grader {
  name: GraderName;
  /** For `number`: the largest accepted error, absolute or as a fraction of the expected value. */
  tolerance?: { value: number; isRelative: boolean };
}

/** Parses a name from `GRADER_NAMES`, or `number:0.01` or `number:2%` for a tolerance. Undefined if invalid. */
export function parseGrader(specification: string): Grader | undefined {
  const text = specification.trim().toLowerCase();
  const name = GRADER_NAMES.find((candidate) => candidate === text);
  if (name) return { name };
  const [, digits, percent] = /^number: ?(\d+(?:\.\d+)?(?:e-?\d+)?|\.\d+)(%)?$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  return {
    name: 'number',
    tolerance: { value: Number(digits) / (percent ? 100 : 1), isRelative: Boolean(percent) },
  };
}

/** `/source/flags` is read as a JavaScript literal; any other text is a case-insensitive pattern. Throws if invalid. */
export function compilePattern(pattern: string): RegExp {
  const [, source = pattern, flags = 'i'] = /^\/(.+)\/([imsuv]*)$/s.exec(pattern) ?? [];
  return new RegExp(source, flags);
}

/** Why `pattern` does not compile, or undefined if it does. */
export function findPatternError(pattern: string): string | undefined {
  try {
    compilePattern(pattern);
    return undefined;
  } catch (error) {
    return getErrorMessage(error);
  }
}

export const graderSchema = z
  .string({ error: 'grader must be text' })
  .trim()
  .toLowerCase()
  .refine((specification) => parseGrader(specification) !== undefined, {
    error: `grader must be one of ${GRADER_NAMES.join(', ')}, or a number with a tolerance such as number:0.01 or number:2%`,
  });

/** The fields of `AnswerKey`, to spread into an object schema. */
export const answerKeyShape = {
  answer: z
    .string({ error: 'answer must be text' })
    .trim()
    .max(MAX_ANSWER_LENGTH, {
      error: `answer may have ${MAX_ANSWER_LENGTH.toLocaleString('en')} characters at most`,
    })
    .optional(),
  grader: graderSchema.optional(),
};
