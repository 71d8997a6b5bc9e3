import { text as readText } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import type { ChatAdapter, ChatChunk, ServerModel } from './chat.ts';
import { hasCloudSuffix } from './ollama.ts';
import { serverErrorSchema } from './server-error.ts';

const modelListSchema = z.object({ data: z.array(z.object({ id: z.string() })) });

const messageSchema = z.object({
  content: z.string().nullish(),
  refusal: z.string().nullish(),
  reasoning: z.string().nullish(),
  reasoning_content: z.string().nullish(),
});

const completionSchema = z.object({
  choices: z
    .array(
      z.object({
        delta: messageSchema.nullish(),
        message: messageSchema.nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
  error: serverErrorSchema.nullish(),
});

/** The models in a reply to `/v1/models`, or undefined if the reply has another shape. */
export const parseOpenAiModels = (document: unknown): ServerModel[] | undefined =>
  modelListSchema
    .safeParse(document)
    .data?.data.map(({ id }) => ({ name: id, isCloud: hasCloudSuffix(id), digest: null }));

function parseCompletion(json: string): ChatChunk {
  const { choices, error } = completionSchema.parse(JSON.parse(json));
  if (error) throw new Error(error);
  const choice = choices?.[0];
  const message = choice?.delta ?? choice?.message;
  return {
    text: message?.content ?? message?.refusal ?? '',
    reasoning: message?.reasoning ?? message?.reasoning_content ?? '',
    finishReason: choice?.finish_reason || undefined,
  };
}

/** The chat completions API, as LM Studio, llama-server and vLLM serve it. */
export const openAiAdapter: ChatAdapter = {
  buildBody: ({ model, messages, temperature, maxTokens, seed }) => ({
    model,
    messages,
    stream: true,
    temperature,
    seed,
    max_tokens: maxTokens,
  }),

  async *readChunks(body, contentType) {
    // A server may ignore `stream`.
    if (contentType.includes('application/json')) {
      const completion = parseCompletion(await readText(body));
      yield { ...completion, finishReason: completion.finishReason ?? 'stop' };
      return;
    }
    const events: string[] = [];
    const parser = createParser({ onEvent: ({ data }) => events.push(data) });
    // undici's body ignores `setEncoding` when it is iterated.
    const decoder = new TextDecoder();
    for await (const bytes of body) {
      parser.feed(decoder.decode(bytes as Buffer, { stream: true }));
      for (const data of events.splice(0))
        yield data === '[DONE]' ? { text: '', reasoning: '', finishReason: 'stop' } : parseCompletion(data);
    }
  },
};
