import { formatConversation } from '../../../../core/prompts/conversation.ts';
import { type Cell, type Cells, getCellText, isRecord } from '../../../tables/cell.ts';
import { parseNestedCell } from '../../../tables/nested-cells.ts';
import { extractPrompt, parseTurns } from '../../../tables/prompt-cell.ts';
import type { Table } from '../../../tables/table.ts';
import type { LogReader, LogRow } from '../log-reader.ts';
import { NO_ASSERTIONS_ERROR, NO_ASSERTIONS_REASON, parseProviderId } from './promptfoo.ts';

const PLACEHOLDER_PATTERN = /\{\{\s*([\w-]+)\s*(?:\|[^{}]*)?\}\}/g;
/** Older versions put the status, and then the score, at the start of the output. */
const INLINE_STATUS_PATTERN = /^\[(PASS|FAIL|ERROR)\](?: \(([\d.]+))?/;

/** The output column of one provider and prompt, and the columns that follow it. */
interface OutputColumns {
  output: string;
  model: string | undefined;
  template: string;
  /** Status, Score, Named Scores and Grader Reason; empty in older versions. */
  details: string[];
}

function findOutputColumns({ columns, sample }: Table): OutputColumns[] {
  return columns.flatMap((output, index) => {
    const details = columns.slice(index + 1, index + 5);
    const hasDetails =
      details.map((name) => name.replace(/ \(\d+\)$/, '')).join() ===
      'Status,Score,Named Scores,Grader Reason';
    if (!hasDetails && !sample.some(({ cells }) => INLINE_STATUS_PATTERN.test(getCellText(cells[output]))))
      return [];
    const [, provider, label = output] = /^\[(.+?)\] (.*)$/s.exec(output) ?? [];
    // The label of a prompt from a file starts with the file's name.
    const template = label.replace(/^\S+\.(txt|md|json|ya?ml|j2)\S*: /, '');
    return {
      output,
      model: provider && parseProviderId(provider),
      template,
      details: hasDetails ? details : [],
    };
  });
}

/** Fills in `template`. A label that is no template gives the variables alone, after itself if `hasOtherLabels`. */
function renderPrompt(template: string, variables: string[], cells: Cells, hasOtherLabels: boolean): string {
  const fillText = (text: string) =>
    text.replace(PLACEHOLDER_PATTERN, (match, name: string) =>
      variables.includes(name) ? extractPrompt(cells[name]) : match,
    );
  if (fillText(template) === template && variables.length > 0)
    return [hasOtherLabels && template, ...variables.map((name) => extractPrompt(cells[name]))]
      .filter(Boolean)
      .join('\n\n');
  const turns = parseTurns(template);
  return turns
    ? formatConversation(turns.map(({ role, content }) => ({ role, content: fillText(content) })))
    : fillText(template);
}

function parseResult(cells: Cells, { output, details }: OutputColumns): Pick<LogRow, 'scores' | 'error'> {
  const [status, score, namedScores, reason]: (Cell | undefined)[] =
    details.length > 0
      ? details.map((name) => cells[name])
      : (INLINE_STATUS_PATTERN.exec(getCellText(cells[output]))?.slice(1) ?? []);
  const named = parseNestedCell(namedScores);
  const scores = new Map([
    ['success', status ?? null],
    ['score', score ?? null],
    ...Object.entries(isRecord(named) ? named : {}),
  ]);
  if (status === 'ERROR') return { scores, error: 'The call failed, so there is no outcome.' };
  if (status === 'FAIL' && /^API (call )?error\b/.test(getCellText(reason)))
    return { scores, error: 'The grader failed, so there is no outcome.' };
  return { scores, error: reason === NO_ASSERTIONS_REASON ? NO_ASSERTIONS_ERROR : undefined };
}

/** promptfoo's CSV: the test's variables, then a group of columns for each provider and prompt. */
export const promptfooTableReader: LogReader = {
  name: 'promptfoo',
  title: 'promptfoo results',
  async read(file) {
    const table = await file.readTable();
    const groups = findOutputColumns(table);
    if (groups.length === 0) return undefined;
    const variables = table.columns
      .slice(0, table.columns.indexOf(groups[0].output))
      .filter((name) => name !== 'Description' && !name.startsWith('__'));
    const hasOtherLabels = groups.some(({ template }) => template !== groups[0].template);
    const rows: LogRow[] = [];
    for await (const { number, cells, error } of table.rows()) {
      for (const group of groups) {
        const prompt = renderPrompt(group.template, variables, cells, hasOtherLabels);
        rows.push({
          row: number,
          model: group.model,
          prompt,
          ...parseResult(cells, group),
          ...(error && { error }),
        });
      }
    }
    const hasTemplates = groups.every(({ template }) => template.includes('{{'));
    const notes = hasTemplates
      ? []
      : [
          "It does not hold every prompt's template, so the variables are read as the prompt. promptfoo's JSON holds the whole prompts.",
        ];
    return { rows, notes };
  },
};
