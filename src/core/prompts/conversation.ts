// A conversation is stored, hashed and exported as one text: its turns, each after its role's label.

export const ROLES = ['system', 'user', 'assistant'] as const;

export interface Turn {
  role: (typeof ROLES)[number];
  content: string;
}

const LABELS = { system: 'System', user: 'User', assistant: 'Assistant' } as const;
const LABEL_AT_LINE_START = /^(system|user|assistant): ?/im;
/** A line of a turn's content that could be read as a label, after any backslashes that already escape it. */
const ESCAPABLE_LINE = /^(?=\\*(?:system|user|assistant):)/gim;
const ESCAPED_LINE = /^\\(?=\\*(?:system|user|assistant):)/gim;

/** The turns of a prompt. One that does not start with a label, or has no user turn, is a single user turn. */
export function parseConversation(prompt: string): Turn[] {
  const plain: Turn[] = [{ role: 'user', content: prompt }];
  if (!/^\s*(system|user|assistant):/i.test(prompt)) return plain;
  const [, ...parts] = prompt.trimStart().split(LABEL_AT_LINE_START);
  const turns: Turn[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const role = parts[index].toLowerCase() as Turn['role'];
    turns.push({ role, content: parts[index + 1].replace(ESCAPED_LINE, '').trim() });
  }
  return turns.some(({ role }) => role === 'user') ? turns : plain;
}

/** The inverse of `parseConversation`, for turns that include a user's. A single user turn is just its content. */
export function formatConversation(turns: readonly Turn[]): string {
  if (turns.length === 1 && parseConversation(turns[0].content)[0].content === turns[0].content) {
    if (turns[0].role === 'user') return turns[0].content;
  }
  return turns
    .map(({ role, content }) => `${LABELS[role]}: ${content.trim().replace(ESCAPABLE_LINE, '\\')}`)
    .join('\n\n');
}
