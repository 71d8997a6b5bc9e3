import { z } from 'zod';
import { messagesSchema, composePrompt } from '../../core/prompts/messages.ts';
import { promptSchema, scoringOptionsSchema } from '../../engine/api/inputs.ts';
import { TogmalError } from '../../shared/errors.ts';
import { assessmentSchema } from './assessment-schema.ts';
import { conversationShape } from './conversation-input.ts';
import { defineTool } from './tool.ts';

const MAX_PROMPTS = 1000;
/** In characters, over all prompts: `system` and `messages` are repeated in each one and in its assessment. */
const MAX_SHARED_LENGTH = 20_000_000;

const error = `prompts must be an array of 1 to ${MAX_PROMPTS} strings or conversations`;
const { preset, parameters, domain, model, coverage } = scoringOptionsSchema.shape;

export const assessPromptsTool = defineTool({
  name: 'togmal_assess_prompts',
  title: 'Assess many prompts',
  description:
    'Gives the full assessment of each prompt, in order: the verdict, three scores, familiarity and the ' +
    'nearest benchmark questions. Use it to compare or rank prompts, or for the chance that one model fails them.',
  input: z.strictObject({
    prompts: z
      .array(z.union([promptSchema, messagesSchema], { error }), { error })
      .min(1, { error })
      .max(MAX_PROMPTS, { error })
      .optional()
      .describe('Each is a string, or a conversation as an array of {role, content} objects'),
    system: conversationShape.system.describe('A system prompt for every prompt'),
    messages: conversationShape.messages.describe(
      'Turns that come before every prompt; without prompts, the one conversation to assess',
    ),
    model: model.describe(
      "Makes this model's chance of failing the verdict; togmal_describe_bank lists the names",
    ),
    domain: domain.describe('Take neighbours from this domain only'),
    preset: preset.describe('A saved preset. Default: the active one'),
    parameters: parameters.describe("These replace the preset's values"),
    coverage: coverage.describe('The share of questions that the calibrated range covers'),
  }),
  output: z.object({ assessments: z.array(assessmentSchema) }),
  async run(engine, { prompts: items, system, messages, ...options }, signal) {
    if (!items && !messages) throw new TogmalError('invalid-input', `${error}, unless messages is given`);
    if (JSON.stringify([system, messages]).length * (items?.length ?? 1) > MAX_SHARED_LENGTH) {
      throw new TogmalError(
        'invalid-input',
        `system and messages, repeated for each prompt, exceed ${MAX_SHARED_LENGTH.toLocaleString('en')} characters. Send fewer prompts.`,
      );
    }
    const prompts = (items ?? ['']).map((item) =>
      typeof item === 'string'
        ? composePrompt({ system, messages, prompt: item })
        : composePrompt({ system, messages: [...(messages ?? []), ...item] }),
    );
    return { assessments: await engine.call('assess.many', { ...options, prompts }, { signal }) };
  },
});
