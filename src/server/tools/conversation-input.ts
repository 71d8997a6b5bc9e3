import { z } from 'zod';
import { messagesSchema } from '../../core/prompts/messages.ts';

/** The arguments that make a tool's prompt a conversation. Null is equivalent to an omitted argument. */
export const conversationShape = {
  system: z.string({ error: 'system must be a string' }).nullish().describe('A system prompt'),
  messages: messagesSchema
    .nullish()
    .describe('A conversation, as {role, content} objects. Its last user turn leads the score'),
};
