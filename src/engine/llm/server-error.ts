import { z } from 'zod';

const MAX_MESSAGE_LENGTH = 500;

/** The `error` field of Ollama (text) and of OpenAI-compatible servers (an object). */
export const serverErrorSchema = z.union([
  z.string(),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

/** The message in the `body` of an error response, or the body itself. */
export function parseErrorBody(body: string): string {
  try {
    const document = JSON.parse(body) as { error?: unknown };
    return serverErrorSchema.parse(document.error ?? document);
  } catch {
    return body;
  }
}

export const shortenMessage = (message: string): string =>
  message.replace(/\s+/g, ' ').trim().slice(0, MAX_MESSAGE_LENGTH).replace(/\.$/, '');

/** An HTTP status other than 2xx. */
export class HttpStatusError extends Error {
  readonly status: number;
  readonly retryAfterMs: number;

  constructor(status: number, detail: string, retryAfterMs: number) {
    super(`HTTP ${status}${detail && `: ${detail}`}`);
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}
