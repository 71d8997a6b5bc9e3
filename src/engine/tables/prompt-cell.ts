import { formatConversation, type Turn } from '../../core/prompts/conversation.ts';
import { selectPromptTurns } from '../../core/prompts/messages.ts';
import { formatPrompt, splitOptions } from '../../core/prompts/question.ts';
import { type Cell, type Cells, getCellText, isRecord } from './cell.ts';
import { parseNestedCell } from './nested-cells.ts';

/** The role names of OpenAI, Anthropic, Gemini, ShareGPT and LangChain. Tool calls and their results are dropped. */
const ROLE_BY_NAME = new Map<string, Turn['role']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['ai', 'assistant'],
  ['gpt', 'assistant'],
  ['model', 'assistant'],
]);

const getRole = ({ role, from, type }: Cells) =>
  ROLE_BY_NAME.get(getCellText(role ?? from ?? type).toLowerCase());

/** The text of a message's content: a string, or a list of strings and text blocks. */
export function getContentText(content: Cell | undefined, separator = '\n'): string {
  if (isRecord(content)) return getContentText(content.text);
  if (!Array.isArray(content)) return getCellText(content);
  return content
    .map((part) => getContentText(part))
    .filter(Boolean)
    .join(separator);
}

/**
 * The turns of a list of messages, or of a request that holds one, up to the last user turn: what follows it is
 * the response. Undefined if `cell` is no conversation.
 */
export function parseTurns(cell: Cell | undefined): Turn[] | undefined {
  const value = parseNestedCell(cell);
  if (isRecord(value)) {
    const turns = parseTurns(value.messages);
    return turns && prependSystemTurn(turns, getContentText(value.system));
  }
  if (!Array.isArray(value) || !value.some((message) => isRecord(message) && getRole(message)))
    return undefined;
  const turns = value.filter(isRecord).flatMap((message) => {
    const role = getRole(message);
    const content = getContentText(message.content ?? message.value ?? message.parts ?? message.text);
    return role ? { role, content } : [];
  });
  return selectPromptTurns(turns);
}

export function prependSystemTurn(turns: Turn[], content: string): Turn[] {
  return content === '' || turns.length === 0 ? turns : [{ role: 'system', content }, ...turns];
}

/** The cell's text, or its whole conversation. Empty for an object, which is never serialized into a prompt. */
export function extractPrompt(cell: Cell | undefined): string {
  const turns = parseTurns(cell);
  if (turns) return formatConversation(turns);
  return isRecord(cell) ? '' : getContentText(cell, '\n\n');
}

/** Answer options given as a list, as `{A: …}`, or as `{label: […], text: […]}`. */
export function extractOptions(cell: Cell | undefined): string[] {
  const value = parseNestedCell(cell);
  if (Array.isArray(value)) return value.map((option) => getContentText(option)).filter(Boolean);
  if (!isRecord(value)) return [];
  return extractOptions([value.text, value.choices].find(Array.isArray) ?? Object.values(value));
}

/** Appends `options` to `text` in the bank's prompt format, unless `text` already includes them. */
export function appendOptions(text: string, options: string[]): string {
  if (text === '' || options.length < 2 || options.length > 26) return text;
  return splitOptions(text).options.length === options.length ? text : formatPrompt({ text, options });
}
