import { createInterface } from 'node:readline';
import { z } from 'zod';
import type { ChatAdapter, ServerModel } from './chat.ts';
import { serverErrorSchema } from './server-error.ts';

const tagsSchema = z.object({
  models: z
    .array(
      z.object({
        name: z.string(),
        digest: z.string().optional(),
        remote_host: z.string().optional(),
        remote_model: z.string().optional(),
      }),
    )
    .nullable(),
  // Some versions of llama-server answer /api/tags too, with the OpenAI `data` list beside `models`.
  data: z.undefined().optional(),
});

const chunkSchema = z.object({
  message: z.object({ content: z.string().nullish(), thinking: z.string().nullish() }).optional(),
  done: z.boolean().optional(),
  done_reason: z.string().optional(),
  error: serverErrorSchema.optional(),
});

/** Ollama forwards these names to its service even if they were never pulled. */
export const hasCloudSuffix = (model: string): boolean => /:(?:.*-)?cloud\s*$/i.test(model);

/** The models in a reply to `/api/tags`, or undefined if the reply is not Ollama's. */
export function parseOllamaModels(document: unknown): ServerModel[] | undefined {
  const { data } = tagsSchema.safeParse(document);
  return (
    data &&
    (data.models ?? []).map(({ name, digest, remote_host, remote_model }) => ({
      name,
      isCloud: Boolean(remote_host || remote_model) || hasCloudSuffix(name),
      digest: digest ?? null,
    }))
  );
}

/** Ollama's own API. Its `/v1` can neither set the context length nor refuse a prompt that exceeds it. */
export const ollamaAdapter: ChatAdapter = {
  buildBody: ({ model, messages, temperature, maxTokens, seed, contextTokens }) => ({
    model,
    messages,
    stream: true,
    truncate: false,
    shift: false,
    options: { temperature, seed, num_predict: maxTokens, num_ctx: contextTokens },
  }),

  async *readChunks(body) {
    for await (const line of createInterface({ input: body })) {
      if (line.trim() === '') continue;
      const { message, done, done_reason: reason = 'stop', error } = chunkSchema.parse(JSON.parse(line));
      if (error !== undefined) throw new Error(error);
      yield {
        text: message?.content ?? '',
        reasoning: message?.thinking ?? '',
        finishReason: done ? reason : undefined,
      };
    }
  },
};
