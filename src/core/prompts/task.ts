import { parseConversation } from './conversation.ts';
import { stripPleasantries } from './pleasantries.ts';
import { splitPreamble } from './preamble.ts';

/** A prompt, split into what is asked and what surrounds it. */
export interface PromptParts {
  /** The last user turn, without a pasted system prompt or pleasantries. Equal to the prompt if it has none of these. */
  task: string;
  /** System prompts and the other turns; empty for a plain prompt. */
  context: string;
  /** The weight of the context's embedding, against 1 for the task's. */
  contextWeight: number;
}

/** Standing instructions say little about one request. Earlier turns and documents are often what it is about. */
const CONTEXT_WEIGHT = { instructions: 0.1, content: 0.5 };

export function splitTask(prompt: string): PromptParts {
  const turns = parseConversation(prompt);
  const lastUserIndex = turns.findLastIndex(({ role }) => role === 'user');
  const otherTurns = turns.filter((_, index) => index !== lastUserIndex);
  const { preamble, request } = splitPreamble(turns[lastUserIndex].content);
  const hasContent = otherTurns.some(({ role }) => role !== 'system');
  return {
    task: stripPleasantries(request),
    context: [...otherTurns.map(({ content }) => content), preamble].join('\n').trim(),
    contextWeight: hasContent ? CONTEXT_WEIGHT.content : CONTEXT_WEIGHT.instructions,
  };
}
