// Request files of the OpenAI and Anthropic batch APIs. They hold prompts and no outcomes.
import { formatConversation, type Turn } from '../../../core/prompts/conversation.ts';
import { type Cells, isRecord } from '../../tables/cell.ts';
import { parseNestedCell } from '../../tables/nested-cells.ts';
import { extractPrompt, getContentText, parseTurns, prependSystemTurn } from '../../tables/prompt-cell.ts';
import type { PromptColumn } from '../../tables/prompt-column.ts';
import type { Table } from '../../tables/table.ts';

/** The turns of a request to the Chat Completions, Responses, Completions or Messages API. */
function parseRequestTurns(cells: Cells, column: string): Turn[] {
  const request = parseNestedCell(cells[column]);
  if (!isRecord(request)) return [];
  const input = request.input ?? request.prompt;
  const turns = parseTurns(request) ?? parseTurns(input) ?? [{ role: 'user', content: extractPrompt(input) }];
  return prependSystemTurn(
    turns.filter(({ content }) => content !== ''),
    getContentText(request.instructions),
  );
}

/**
 * The prompts of a batch request file; undefined for any other table. A system prompt that every request shares
 * is left out, with a note, as it does not distinguish the requests.
 */
export function findBatchPrompts({
  columns,
  sample,
}: Table): { column: PromptColumn; notes: string[] } | undefined {
  if (!columns.includes('custom_id')) return undefined;
  const name = ['body', 'params'].find((column) =>
    sample.some(({ cells }) => parseRequestTurns(cells, column).length > 0),
  );
  if (name === undefined) {
    const isResultFile = sample.every(({ cells }) => isRecord(cells.response ?? cells.result ?? cells.error));
    if (isResultFile)
      throw new Error(
        "it holds a batch's responses, without prompts or outcomes. Score the batch's request file instead",
      );
    return undefined;
  }
  const getSystemPrompt = ([first]: Turn[]) => (first?.role === 'system' ? first.content : undefined);
  const systemPrompts = new Set(sample.map(({ cells }) => getSystemPrompt(parseRequestTurns(cells, name))));
  const [sharedPrompt] = systemPrompts.size === 1 ? systemPrompts : [];
  function readPrompt(cells: Cells): string {
    const turns = parseRequestTurns(cells, name ?? '');
    return formatConversation(
      sharedPrompt && getSystemPrompt(turns) === sharedPrompt ? turns.slice(1) : turns,
    );
  }
  return {
    column: { name, parts: [name], optionColumns: [], read: readPrompt },
    notes: sharedPrompt
      ? [`The system prompt that all requests share is left out. To keep it, choose the column "${name}".`]
      : [],
  };
}
