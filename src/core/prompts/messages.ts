// Chat messages, as OpenAI-style APIs take them, converted to the text form of a conversation.
import { z } from 'zod';
import { TogmalError } from '../../shared/errors.ts';
import { formatConversation, parseConversation, ROLES, type Turn } from './conversation.ts';

const textPartSchema = z.object({ text: z.string() });
const roleError = { error: "Each message's role must be system, developer, user, assistant or tool" };
const contentError = { error: "Each message's content must be a string, or an array of text parts" };

export const messagesSchema = z.array(
  z.object(
    {
      role: z.enum([...ROLES, 'developer', 'tool'], roleError),
      content: z.union([z.string(), z.array(textPartSchema)], contentError).nullish(),
    },
    { error: 'Each message must be an object with a role and a content' },
  ),
  { error: 'messages must be an array of objects with a role and a content' },
);

export type Messages = z.output<typeof messagesSchema>;

/** An array of messages, or a request body that has one. */
export const messagesDocumentSchema = z.preprocess(
  (value) => (Array.isArray(value) ? { messages: value as unknown[] } : value),
  z.object(
    { messages: messagesSchema, system: z.string({ error: 'system must be a string' }).optional() },
    { error: 'The JSON must be an array of messages, or an object with a messages array' },
  ),
);

/** Tool results are dropped. */
function toTurns({ system, messages }: PromptParts): Turn[] {
  return [{ role: 'system' as const, content: system }, ...(messages ?? [])].flatMap(({ role, content }) => {
    const text = Array.isArray(content) ? content.map((part) => part.text).join('\n') : (content ?? '');
    return role === 'tool' ? [] : { role: role === 'developer' ? 'system' : role, content: text };
  });
}

/** The non-empty turns up to the last user turn: what follows it is the response, not the prompt. */
export function selectPromptTurns(turns: readonly Turn[]): Turn[] {
  const nonEmpty = turns.filter(({ content }) => content.trim() !== '');
  return nonEmpty.slice(0, nonEmpty.findLastIndex(({ role }) => role === 'user') + 1);
}

/** The turns of `text` if it is the JSON of messages that include a user's; otherwise null. */
export function parseMessagesJson(text: string): Turn[] | null {
  if (!/^\s*[[{]/.test(text)) return null;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return null;
  }
  const { data } = messagesDocumentSchema.safeParse(value);
  const turns = data ? selectPromptTurns(toTurns(data)) : [];
  return turns.length > 0 ? turns : null;
}

export interface PromptParts {
  system?: string | null;
  messages?: Messages | null;
  /** Follows `messages`. It is plain text, the text form of a conversation, or the JSON of messages. */
  prompt?: string;
}

/** Joins the parts into one prompt. A plain `prompt` alone is returned unchanged. */
export function composePrompt({ system, messages, prompt = '' }: PromptParts): string {
  const jsonTurns = parseMessagesJson(prompt);
  if (!jsonTurns && !system?.trim() && !messages) return prompt;
  const turns = selectPromptTurns([
    ...toTurns({ system, messages }),
    ...(jsonTurns ?? parseConversation(prompt)),
  ]);
  if (turns.length > 0) return formatConversation(turns);
  throw new TogmalError(
    'invalid-input',
    'The conversation has no user turn: give a prompt, or a message whose role is user.',
  );
}
