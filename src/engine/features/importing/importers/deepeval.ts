import { formatConversation } from '../../../../core/prompts/conversation.ts';
import { type Cell, type Cells, getCellText, isRecord } from '../../../tables/cell.ts';
import { findColumn } from '../../../tables/column-names.ts';
import { extractPrompt, parseTurns } from '../../../tables/prompt-cell.ts';
import type { LogReader, LogRow } from '../log-reader.ts';

const getRecords = (cell: Cell | undefined) => (Array.isArray(cell) ? cell.filter(isRecord) : []);

/** A conversation's `turns` are messages; older versions list each exchange as a test case. */
function getPrompt({ input, turns, testCases }: Cells): string {
  if (input !== undefined) return extractPrompt(input);
  const exchanges = getRecords(testCases).flatMap((exchange) => [
    { role: 'user', content: exchange.input },
    { role: 'assistant', content: exchange.actualOutput },
  ]);
  return formatConversation(parseTurns(turns ?? exchanges) ?? []);
}

function parseTestCase(testCase: Cells, index: number, model: string | undefined): LogRow {
  const metrics = getRecords(testCase.metricsData ?? testCase.metricsMetadata);
  const erroredMetric = metrics.find(({ error }) => error);
  // DeepEval marks a test as failed when a metric raises an error.
  const isUngraded = erroredMetric && !metrics.some(({ error, success }) => !error && success === false);
  const scores = new Map<string, Cell>([['success', isUngraded ? null : (testCase.success ?? null)]]);
  for (const { name, metric, success, error } of metrics)
    scores.set(
      getCellText(name ?? metric),
      error ? null : success === true ? 'pass' : success === false ? 'fail' : null,
    );
  return {
    row: index + 1,
    model,
    prompt: getPrompt(testCase),
    answer: getCellText(testCase.expectedOutput) || undefined,
    scores,
  };
}

/** A test run as DeepEval saves it: bare in its results directory, or under `testRunData` in `.deepeval`. */
export const deepEvalReader: LogReader = {
  name: 'deepeval',
  title: 'DeepEval test run',
  async read(file) {
    const document = await file.readDocument();
    const run = isRecord(document) ? (document.testRunData ?? document) : undefined;
    if (
      !isRecord(run) ||
      !Array.isArray(run.testCases) ||
      !('conversationalTestCases' in run || 'metricsScores' in run)
    )
      return undefined;
    // A metric's `evaluationModel` is the judge. Only the hyperparameters can name the tested model.
    const parameters = isRecord(run.hyperparameters) ? run.hyperparameters : {};
    const model =
      getCellText(parameters[findColumn(Object.keys(parameters), ['model', 'model name', 'llm']) ?? '']) ||
      undefined;
    const testCases = [...getRecords(run.testCases), ...getRecords(run.conversationalTestCases)];
    return { rows: testCases.map((testCase, index) => parseTestCase(testCase, index, model)) };
  },
};
