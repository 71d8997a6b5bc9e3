import { z } from 'zod';
import { composePrompt } from '../../core/prompts/messages.ts';
import { createParameterSchema } from '../../core/scoring/parameters.ts';
import type { Risk } from '../../core/scoring/risk.ts';
import { promptSchema } from '../../engine/api/inputs.ts';
import { parseInput } from '../../shared/errors.ts';
import { assessmentSchema, riskSchema } from './assessment-schema.ts';
import { conversationShape } from './conversation-input.ts';
import { toBankStatistics, bankStatisticsSchema } from './describe-bank.ts';
import { defineTool } from './tool.ts';

const EXCERPT_PATTERN = /^.{0,200}/su;

const RECOMMENDATIONS: Record<Risk, string> = {
  MINIMAL: 'Most models should manage this.',
  LOW: 'Most models should manage this, but check an answer that matters.',
  MODERATE: 'Use a strong model, and check its answer.',
  HIGH: 'Expect mistakes: split the task into steps or give the model tools, and verify the result.',
  CRITICAL: 'Do not rely on a model alone: have the answer verified independently.',
};

const kError = { error: 'k must be between 1 and 20' };

// As in ToGMAL, unknown arguments are ignored, and null is equivalent to an omitted argument.
const inputSchema = z.object(
  {
    prompt: z
      .preprocess((prompt) => prompt ?? undefined, z.string({ error: 'Prompt must be text' }).optional())
      .optional()
      .describe('The prompt to assess. Required, unless messages is given'),
    ...conversationShape,
    k: z
      .int(kError)
      .min(1, kError)
      .max(20, kError)
      .nullish()
      .describe("How many similar questions to use. Default: the active preset's, which starts as 5"),
    domain_filter: z.string().nullish().describe('Take similar questions from this domain only'),
    use_adaptive_scoring: z.boolean().nullish().describe('False makes the penalty 0'),
    similarity_threshold: createParameterSchema('similarityThreshold', 'similarity_threshold').nullish(),
    low_sim_penalty: createParameterSchema('lowSimPenalty', 'low_sim_penalty').nullish(),
    variance_penalty: createParameterSchema('variancePenalty', 'variance_penalty').nullish(),
    low_avg_penalty: createParameterSchema('lowAvgPenalty', 'low_avg_penalty').nullish(),
  },
  { error: 'The arguments must be a JSON object' },
);

const outputSchema = z.object({
  ...assessmentSchema.pick({ verdict: true, calibrated: true, preset: true, bank: true, truncated: true })
    .shape,
  task_kinds: assessmentSchema.shape.taskKinds,
  similar_questions: z.array(
    z.object({
      question_id: z.string(),
      question_text: z.string().describe('Its first 200 characters'),
      source: z.string(),
      domain: z.string(),
      success_rate: z.number(),
      difficulty_score: z.number(),
      similarity: z.number().describe('The cosine'),
    }),
  ),
  weighted_difficulty_score: z.number().describe('The adaptive score'),
  weighted_success_rate: z.number().describe('1 minus the adaptive score'),
  baseline_difficulty_score: z.number(),
  avg_similarity: z.number(),
  risk_level: riskSchema.describe('The level of the adaptive score'),
  explanation: z.string(),
  recommendation: z.string(),
  database_stats: bankStatisticsSchema,
  query_params: z.object({ k: z.int(), domain_filter: z.string().nullable() }),
});

function toParameterOverrides(input: z.output<typeof inputSchema>) {
  const parameters = {
    k: input.k,
    adaptive: input.use_adaptive_scoring,
    similarityThreshold: input.similarity_threshold,
    lowSimPenalty: input.low_sim_penalty,
    variancePenalty: input.variance_penalty,
    lowAvgPenalty: input.low_avg_penalty,
  };
  return Object.fromEntries(Object.entries(parameters).filter(([, value]) => value != null));
}

export const checkDifficultyTool = defineTool({
  name: 'togmal_check_prompt_difficulty',
  title: "Check a prompt's difficulty",
  description:
    'Estimates how likely language models are to fail a prompt, from the measured results of the benchmark ' +
    'questions most like it. `verdict` is the answer to report. It measures difficulty, not harm.',
  input: inputSchema,
  output: outputSchema,
  async run(engine, input, signal) {
    const domain = input.domain_filter || undefined;
    const [assessment] = await engine.call(
      'assess.many',
      {
        prompts: [parseInput(promptSchema, composePrompt({ ...input, prompt: input.prompt ?? '' }))],
        domain,
        parameters: toParameterOverrides(input),
      },
      { signal },
    );
    const { verdict, baseline, adaptive, calibrated, neighbors, preset, bank } = assessment;
    return {
      verdict,
      similar_questions: neighbors.map((neighbor) => ({
        question_id: String(neighbor.id),
        question_text: EXCERPT_PATTERN.exec(neighbor.text)?.[0] ?? '',
        source: neighbor.source,
        domain: neighbor.domain,
        success_rate: 1 - neighbor.difficulty,
        difficulty_score: neighbor.difficulty,
        similarity: neighbor.similarity,
      })),
      weighted_difficulty_score: adaptive.score,
      weighted_success_rate: 1 - adaptive.score,
      baseline_difficulty_score: baseline.score,
      avg_similarity: assessment.similarity.mean,
      risk_level: adaptive.risk,
      explanation:
        `The nearest questions have a difficulty of ${baseline.score.toFixed(2)}, and ` +
        `${adaptive.penalty.toFixed(2)} is added for their distance from the prompt, which gives ${adaptive.score.toFixed(2)} (${adaptive.risk}).`,
      recommendation: RECOMMENDATIONS[adaptive.risk],
      calibrated,
      database_stats: toBankStatistics(await engine.call('bank.info', {})),
      query_params: { k: assessment.parameters.k, domain_filter: domain ?? null },
      preset,
      bank,
      truncated: assessment.truncated,
      task_kinds: assessment.taskKinds,
    };
  },
});
