import { z } from 'zod';
import { answerKeyShape, graderSchema } from '../../../core/grading/grader.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import { nameSchema } from '../../storage/names.ts';
import { promptSchema } from '../assess/request.ts';
import { promptFileOptionsSchema } from '../importing/import-options.ts';

export const MAX_MODELS = 16;
export const MAX_SAMPLES = 100;
export const MAX_ITEMS = 200_000;
export const MAX_PAGE_SIZE = 500;
/** Of every interval that a measurement reports. */
export const COVERAGE = 0.8;

function buildIntegerSchema(name: string, min: number, max: number) {
  const error = `${name} must be a whole number from ${min} to ${max.toLocaleString('en')}`;
  return z.int({ error }).min(min, { error }).max(max, { error });
}

const temperatureError = { error: 'temperature must be a number from 0 to 2' };

export const settingsSchema = z.strictObject({
  /** Default: 0 with one sample, and 0.7 with several. */
  temperature: z.number(temperatureError).min(0, temperatureError).max(2, temperatureError).optional(),
  /** Default: 4,096. A response that reaches it is ungraded. */
  maxTokens: buildIntegerSchema('maxTokens', 1, 200_000).optional(),
  /** Sample `n`, counted from 0, uses `seed + n`. Default: 1. */
  seed: buildIntegerSchema('seed', 0, 2_000_000_000).optional(),
  /** Ollama only. Default: the server's. */
  contextTokens: buildIntegerSchema('contextTokens', 16, 4_000_000).optional(),
  /** A system prompt, sent before the prompt's own turns. */
  system: z.string().max(100_000).optional(),
  /** Appended to the last user turn. It is not part of the prompt that is saved to the bank. */
  instruction: z.string().max(10_000).optional(),
});

export const modelChoiceSchema = z.strictObject({
  endpoint: z.string(),
  model: z.string().trim().min(1, { error: 'model cannot be empty' }).max(500),
  /** The name in the grid and in the bank. Default: `model`, made unique. */
  label: nameSchema.optional(),
  /** Overrides the run's settings, so that one model can be run with several. */
  settings: settingsSchema.default({}),
});

export const modelChoicesSchema = z
  .array(modelChoiceSchema)
  .min(1, { error: 'models must name at least one model' })
  .max(MAX_MODELS, { error: `models may number ${MAX_MODELS} at most` });

export const requestOptionsShape = {
  settings: settingsSchema.default({}),
  /** The model that applies the `judge` grader's rubrics. */
  judge: modelChoiceSchema.optional(),
  /** The longest wait for the next piece of text, and for a loading or rate-limited server. */
  timeoutSeconds: z.number({ error: 'timeoutSeconds must be a number' }).positive().max(86_400).default(300),
};

const runOptionsShape = {
  ...requestOptionsShape,
  name: nameSchema.optional(),
  /** Requests in flight at once. A placement always has one. */
  concurrency: buildIntegerSchema('concurrency', 1, 32).default(1),
  /** Asks again instead of reusing stored responses to the same request. */
  fresh: z.boolean().default(false),
};

export const samplesSchema = buildIntegerSchema('samples', 1, MAX_SAMPLES).default(1);

const promptSourceShape = {
  /** A suite, or a table with a prompt column and optionally `answer` and `grader`. */
  prompts: z.union([
    z.strictObject({ suiteId: z.string() }),
    z.strictObject({
      file: fileHandleSchema,
      ...promptFileOptionsSchema.shape,
      answerColumn: z.string().optional(),
    }),
  ]),
  /** For rows that name no grader. Default: inferred from each answer. */
  grader: graderSchema.optional(),
};

export const createRunSchema = z.strictObject({
  ...promptSourceShape,
  ...runOptionsShape,
  models: modelChoicesSchema,
  samples: samplesSchema,
});

export const createAuditSchema = z.strictObject({
  ...promptSourceShape,
  ...runOptionsShape,
  model: modelChoiceSchema,
  sampleSize: buildIntegerSchema('sampleSize', 1, MAX_ITEMS).default(50),
});

export const createPlacementSchema = z.strictObject({
  ...runOptionsShape,
  model: modelChoiceSchema,
  questions: buildIntegerSchema('questions', 5, 1000).default(60),
});

export const pageShape = {
  offset: z.int().min(0).default(0),
  limit: buildIntegerSchema('limit', 1, MAX_PAGE_SIZE).default(100),
};

const runModelSchema = z.object({
  endpoint: z.string(),
  model: z.string(),
  label: z.string(),
  /** True if its prompts leave this machine: a remote endpoint, or a cloud model. */
  isRemote: z.boolean(),
  settings: settingsSchema.required({ temperature: true, maxTokens: true, seed: true }),
});

/** The stored description of a run. A change needs a migration of the workspace. */
export const runDefinitionSchema = z.object({
  kind: z.enum(['run', 'audit', 'placement']),
  name: z.string(),
  createdAt: z.string(),
  models: z.array(runModelSchema).min(1),
  judge: runModelSchema.nullable(),
  samples: z.int().positive(),
  /** The number of prompts to ask: for an audit, the sample's size. */
  promptCount: z.int(),
  concurrency: z.int().positive(),
  timeoutSeconds: z.number().positive(),
  fresh: z.boolean(),
  /** What the reader inferred or skipped. */
  notes: z.array(z.string()),
  /** For a placement, the bank's scale when it began. */
  scale: z
    .object({
      revision: z.string(),
      models: z.array(z.object({ name: z.string(), ability: z.number() })),
      /** Evenly spaced by difficulty, as a summary of the question pool. */
      items: z.array(z.object({ difficulty: z.number(), discrimination: z.number() })),
    })
    .optional(),
});

export type GenerationSettings = z.output<typeof settingsSchema>;
export type ModelChoice = z.output<typeof modelChoiceSchema>;
export type RunModel = z.output<typeof runModelSchema>;
export type RunDefinition = z.output<typeof runDefinitionSchema>;
export type PromptSource = z.output<typeof promptSourceShape.prompts>;
export type RunOptions = z.output<z.ZodObject<typeof runOptionsShape>>;
export type Page = z.output<z.ZodObject<typeof pageShape>>;

export const trySchema = z.strictObject({
  ...answerKeyShape,
  ...requestOptionsShape,
  /** Chosen by the caller, and repeated in each `response-text` event. */
  tryId: z.string().max(100).default(''),
  prompt: promptSchema,
  models: modelChoicesSchema,
  samples: samplesSchema,
});

/** Prompts with a failed response, with an ungraded one, or with both a pass and a fail. */
export const gridFilterSchema = z.enum(['all', 'failed', 'ungraded', 'mixed']);

export type TryInput = z.output<typeof trySchema>;
export type GridFilter = z.output<typeof gridFilterSchema>;
