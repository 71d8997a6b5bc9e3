import { z } from 'zod';
import { answerKeyShape } from '../../../core/grading/grader.ts';
import { expectationSchema } from '../../../core/suites/expectation.ts';
import { type CaseContent, MAX_CASE_NAME_LENGTH } from '../../../core/suites/suite.ts';
import { promptSchema } from '../assess/request.ts';

const rateError = { error: 'failure_rate must be a number between 0 and 1' };

export const failureRateSchema = z.number(rateError).min(0, rateError).max(1, rateError);

export const caseSchema = z.object({
  prompt: promptSchema,
  tags: z
    .array(z.string().max(200, { error: 'a tag may have 200 characters at most' }))
    .max(50, { error: 'tags may number 50 at most' })
    .default([]),
  note: z.string().max(20_000, { error: 'note may have 20,000 characters at most' }).default(''),
  expected: expectationSchema.nullable().default(null),
  name: z
    .string()
    .min(1)
    .max(MAX_CASE_NAME_LENGTH, { error: `name may have ${MAX_CASE_NAME_LENGTH} characters at most` })
    .optional(),
  parent: promptSchema.optional(),
  failureRate: failureRateSchema.optional(),
  ...answerKeyShape,
}) satisfies z.ZodType<CaseContent>;

export const publishedScoresSchema = z.object({ baseline: z.number(), adaptive: z.number() });
