import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { composePrompt, messagesDocumentSchema } from '../core/prompts/messages.ts';
import { MAX_PROMPT_LENGTH } from '../engine/api/inputs.ts';
import { getErrorMessage, parseInput, TogmalError } from '../shared/errors.ts';

export interface ConversationFlags {
  system?: string;
  /** Path of a JSON file, or `-` for standard input. */
  messages?: string;
}

/** In characters. JSON escapes and message metadata make a file longer than its prompt. */
const MAX_MESSAGES_LENGTH = 10 * MAX_PROMPT_LENGTH;

/** Stops beyond `maxLength` characters, so that an unbounded stream is rejected immediately. */
async function readText(stream: Readable, maxLength: number): Promise<string> {
  let text = '';
  for await (const chunk of stream.setEncoding('utf8')) {
    text += chunk as string;
    if (text.length > maxLength) return text;
  }
  return text.trimEnd();
}

async function readMessages(path: string) {
  try {
    const text = await readText(path === '-' ? process.stdin : createReadStream(path), MAX_MESSAGES_LENGTH);
    if (text.length > MAX_MESSAGES_LENGTH)
      throw new RangeError(
        `it is longer than the limit of ${MAX_MESSAGES_LENGTH.toLocaleString('en')} characters`,
      );
    return parseInput(messagesDocumentSchema, JSON.parse(text.trimStart()));
  } catch (error) {
    throw new TogmalError('invalid-input', `Cannot read --messages "${path}": ${getErrorMessage(error)}`);
  }
}

/** The prompt that `argument` (`-` for standard input) and the conversation flags give together. */
export async function readPromptInput(
  argument: string | undefined,
  flags: ConversationFlags,
): Promise<string> {
  if (argument === '-' && flags.messages === '-')
    throw new TogmalError('invalid-input', 'The prompt and --messages cannot both come from standard input.');
  const document = flags.messages === undefined ? undefined : await readMessages(flags.messages);
  const prompt = argument === '-' ? await readText(process.stdin, MAX_PROMPT_LENGTH) : argument;
  return composePrompt({ system: flags.system ?? document?.system, messages: document?.messages, prompt });
}
