import { type Cell, type Cells, isRecord, getCellText } from '../../../tables/cell.ts';
import { extractPrompt } from '../../../tables/prompt-cell.ts';
import type { InputFile } from '../importer.ts';
import type { LogReader, LogRow } from '../log-reader.ts';

/** promptfoo's `failureReason` when the call failed, rather than an assertion. */
const FAILURE_REASON_ERROR = 2;

const isResult = (value: Cell): value is Cells =>
  isRecord(value) && isRecord(value.prompt) && 'raw' in value.prompt && 'success' in value;

/** The rows are `results` in the 2023 format, `results.results` in the current one, or one per line in JSON Lines. */
async function readTestResults(file: InputFile): Promise<{ row: number; result: Cell }[]> {
  let nested = await file.readDocument();
  if (nested !== undefined) {
    while (isRecord(nested)) nested = nested.results;
    return Array.isArray(nested) && nested.some(isResult)
      ? nested.map((result, index) => ({ row: index + 1, result }))
      : [];
  }
  const table = await file.readTable();
  const results = [];
  if (isResult(table.sample[0].cells))
    for await (const { number, cells } of table.rows()) results.push({ row: number, result: cells });
  return results;
}

/** An id is `vendor:model` or `vendor:api:model`, and the model name may itself contain a colon. */
export const parseProviderId = (id: string): string =>
  id.replace(/^[\w-]+:(?!\/\/)((chat|completion|messages|responses):)?/, '');

function getProviderName({ provider }: Cells): string {
  if (!isRecord(provider)) return getCellText(provider);
  return getCellText(provider.label) || parseProviderId(getCellText(provider.id));
}

export const NO_ASSERTIONS_REASON = 'No assertions';
export const NO_ASSERTIONS_ERROR = 'The test has no assertions, so there is no outcome.';

/** Why `grading` gives no outcome: it has no assertions, or only errors of the grader made it fail. */
function getGradingError(grading: Cell | undefined): string | undefined {
  if (!isRecord(grading)) return undefined;
  if (grading.reason === NO_ASSERTIONS_REASON) return NO_ASSERTIONS_ERROR;
  const components = Array.isArray(grading.componentResults) ? grading.componentResults : [grading];
  const failures = components.filter(isRecord).filter(({ pass }) => pass === false);
  return grading.pass === false &&
    failures.length > 0 &&
    failures.every(({ metadata }) => isRecord(metadata) && metadata.graderError)
    ? `The grader failed, so there is no outcome: ${getCellText(failures[0].reason).slice(0, 120)}`
    : undefined;
}

function parseTestResult(result: Cell, row: number): LogRow {
  if (!isResult(result))
    return { row, model: '', prompt: '', scores: new Map(), error: 'It is not a test result.' };
  const { prompt, success, score, namedScores, response, error, failureReason, gradingResult } = result;
  const hasResponse = isRecord(response) && response.output !== undefined && !response.error;
  const scores = new Map<string, Cell>([['success', success]]);
  if (typeof score === 'number') scores.set('score', score);
  for (const [name, value] of Object.entries(isRecord(namedScores) ? namedScores : {}))
    scores.set(name, value);
  return {
    row,
    model: getProviderName(result) || undefined,
    prompt: isRecord(prompt) ? extractPrompt(prompt.raw) : '',
    scores,
    error: (failureReason ? failureReason === FAILURE_REASON_ERROR : error && !hasResponse)
      ? `The call failed, so there is no outcome: ${getCellText(error).slice(0, 120)}`
      : getGradingError(gradingResult),
  };
}

export const promptfooReader: LogReader = {
  name: 'promptfoo',
  title: 'promptfoo results',
  async read(file) {
    const results = await readTestResults(file);
    if (results.length === 0) return undefined;
    return { rows: results.map(({ row, result }) => parseTestResult(result, row)) };
  },
};
