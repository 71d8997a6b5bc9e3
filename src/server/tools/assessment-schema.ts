import { z } from 'zod';
import { CONFIDENCES } from '../../core/scoring/assessment.ts';
import { RISK_LEVELS } from '../../core/scoring/risk.ts';
import { mapScorers } from '../../core/scoring/scorers/index.ts';

export const riskSchema = z.enum(RISK_LEVELS);

const scoreWithRiskSchema = z.object({
  score: z.number().describe('From 0 (no model fails) to 1 (all do)'),
  risk: riskSchema,
});

/** The stable fields of an assessment, which clients may rely on. Responses contain additional fields. */
export const assessmentSchema = z.object({
  prompt: z.string(),
  truncated: z
    .boolean()
    .describe('The prompt was longer than 256 tokens, so part of it was cut for the embedding'),
  verdict: scoreWithRiskSchema
    .extend({
      score: z.number().describe('The estimated chance of failure, from 0 to 1. It includes no penalty'),
      low: z.number(),
      high: z.number(),
      confidence: z
        .enum(CONFIDENCES)
        .describe('With low, there is not enough evidence: the score is a best guess'),
      unfamiliar: z.boolean().describe('Confidence is low. The risk is then at least LOW'),
      outcomes: z
        .object({ tested: z.int().nullable(), failed: z.number().nullable(), failureRate: z.number() })
        .nullable()
        .describe('How many models were tested on this prompt, and how many failed'),
      caution: z
        .object({ raised: z.boolean(), from: riskSchema, to: riskSchema, reason: z.string().nullable() })
        .describe("Whether adaptive scoring raised the baseline's level"),
      basis: z.string().describe('What decided the score'),
      text: z.string(),
      reason: z.string(),
    })
    .describe('The answer to lead with'),
  familiarity: z.number().describe("The prompt's percentile among the bank's questions, from 0 to 1"),
  ...mapScorers(({ description: meaning }) => scoreWithRiskSchema.describe(meaning)),
  adaptive: scoreWithRiskSchema
    .extend({ penalty: z.number() })
    .describe('The baseline plus a penalty for distant neighbours'),
  calibrated: scoreWithRiskSchema
    .extend({ low: z.number(), high: z.number(), coverage: z.number() })
    .describe('The learned estimate, with a range'),
  similarity: z.object({ max: z.number(), mean: z.number(), variance: z.number() }),
  neighbors: z.array(
    z.object({
      text: z.string(),
      source: z.string(),
      domain: z.string(),
      similarity: z.number(),
      difficulty: z.number(),
    }),
  ),
  taskKinds: z
    .array(
      z.object({
        kind: z.string(),
        share: z.number(),
        questions: z.int(),
        meanDifficulty: z.number(),
        isJudged: z.boolean(),
      }),
    )
    .describe(
      'The kinds of task that the prompt resembles, with their measured failure rates. isJudged: a model graded some answers',
    ),
  domain: z.string(),
  preset: z.object({ name: z.string(), override: z.string().nullable(), modified: z.boolean() }),
  bank: z.enum(['summary', 'full']),
});
