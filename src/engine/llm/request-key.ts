import { createHash } from 'node:crypto';
import type { ChatRequest, ServerModel } from './chat.ts';
import type { Endpoint } from './endpoint.ts';

/** Equal for requests whose responses are interchangeable. The seed distinguishes the samples. */
export function computeRequestKey(
  { url }: Endpoint,
  { name, digest }: ServerModel,
  request: ChatRequest,
): string {
  const { messages, temperature, maxTokens, seed, contextTokens } = request;
  const parts = [url, name, digest, messages, temperature, maxTokens, seed, contextTokens];
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 27);
}
