import { getErrorMessage, TogmalError } from '../../shared/errors.ts';
import { PROMPT_COLUMN_NAMES } from '../prompts/prompt-column-names.ts';
import { parseExpectation } from './expectation.ts';
import type { CaseContent } from './suite.ts';

/** A cell that is quoted as a whole, or else any text up to the next separator; then that separator. */
const CELL_PATTERN = /(?:"([^"]*(?:""[^"]*)*)"|([^\t\n]*))(\t|\n|$)/g;

/**
 * Splits clipboard text into rows of cells. Unlike in CSV, quotes are syntax only around a cell that holds a line
 * break, a tab or a doubled quote, which is when spreadsheets add them. Other quotes belong to the prompt.
 */
function splitPastedRows(text: string): { lineNumber: number; cells: string[] }[] {
  const rows = [{ lineNumber: 1, cells: [] as string[] }];
  let lineNumber = 1;
  for (const [source, quoted, plain, separator] of text.replace(/\r\n?/g, '\n').matchAll(CELL_PATTERN)) {
    const cell = plain ?? (/["\t\n]/.test(quoted) ? quoted.replaceAll('""', '"') : `"${quoted}"`);
    if (cell.trim() !== '') rows[rows.length - 1].cells.push(cell.trim());
    lineNumber += source.split('\n').length - 1;
    if (separator === '\n') rows.push({ lineNumber, cells: [] });
  }
  return rows.filter(({ cells }) => cells.length > 0);
}

const isHeader = ([first, second = '']: string[]) =>
  PROMPT_COLUMN_NAMES.includes(first.toLowerCase().replaceAll('_', ' ')) || /^expect/i.test(second);

/** Parses one case per line or spreadsheet row: the prompt, then optionally a tab and the expectation. */
export function parseCaseLines(text: string): Pick<CaseContent, 'prompt' | 'expected'>[] {
  const rows = splitPastedRows(text);
  return rows
    .slice(rows.length > 1 && isHeader(rows[0].cells) ? 1 : 0)
    .map(({ lineNumber, cells: [prompt, ...rest] }) => {
      try {
        return { prompt, expected: rest.length === 0 ? null : parseExpectation(rest.join(' ')) };
      } catch (cause) {
        throw new TogmalError(
          'invalid-input',
          `Line ${lineNumber}, after its tab: ${getErrorMessage(cause)}.`,
          { cause },
        );
      }
    });
}
