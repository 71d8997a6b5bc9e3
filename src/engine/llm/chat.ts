import type { Readable } from 'node:stream';
import type { Turn } from '../../core/prompts/conversation.ts';

export interface ChatRequest {
  model: string;
  messages: Turn[];
  temperature: number;
  maxTokens: number;
  seed: number;
  /** Ollama's context length; other servers set theirs at start-up. */
  contextTokens?: number;
}

export interface TextDelta {
  text: string;
  reasoning: string;
}

export interface ChatChunk extends TextDelta {
  /** Set on the chunk that ends the response, e.g. "stop" or "length". */
  finishReason?: string;
}

export interface ChatResponse extends TextDelta {
  /** True when generation stopped at a length limit. */
  isTruncated: boolean;
  /** Why the request failed, with `text` holding what arrived before; null if it succeeded. */
  error: string | null;
  durationMs: number;
}

export interface ServerModel {
  name: string;
  /** True for a model that Ollama forwards to another host. */
  isCloud: boolean;
  /** Identifies the weights, where the server reports that. */
  digest: string | null;
}

/** One server API. */
export interface ChatAdapter {
  buildBody(request: ChatRequest): object;
  /** Throws if the server reports an error or sends malformed data. */
  readChunks(body: Readable, contentType: string): AsyncIterable<ChatChunk>;
}
