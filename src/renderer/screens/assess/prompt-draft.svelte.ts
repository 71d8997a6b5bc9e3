import { formatConversation, parseConversation, type Turn } from '../../../core/prompts/conversation.ts';
import { parseMessagesJson, selectPromptTurns } from '../../../core/prompts/messages.ts';

/** The prompt that is being edited: the last user turn, and any turns before it. */
export class PromptDraft {
  request = $state('');
  context: Turn[] = $state([]);

  /** The prompt to score. Empty until `request` has text. */
  readonly text = $derived.by(() => {
    const content = this.request.trim();
    const turns = selectPromptTurns([...this.context, { role: 'user', content }]);
    return content === '' || turns.length === 1 ? content : formatConversation(turns);
  });

  /** Replaces the draft. `prompt` is split into turns only if joining them gives the same text. */
  load(prompt: string): void {
    const turns = parseConversation(prompt);
    const canSplit = turns.length > 1 && formatConversation(selectPromptTurns(turns)) === prompt;
    this.#setTurns(canSplit ? turns : [{ role: 'user', content: prompt }]);
  }

  /** If `request` is the JSON of chat messages, replaces it with their turns. */
  expandMessagesJson(): void {
    const turns = parseMessagesJson(this.request);
    if (turns) this.#setTurns([...this.context, ...turns]);
  }

  #setTurns(turns: Turn[]): void {
    this.context = turns.slice(0, -1);
    this.request = turns[turns.length - 1].content;
  }
}
