import { parse } from 'node:path';
import { getCellText } from '../../../tables/cell.ts';
import { findColumn, formatColumnList } from '../../../tables/column-names.ts';
import { classifyColumn } from '../column-kinds.ts';
import { OptionRequiredError } from '../import-options.ts';
import type { Importer } from '../importer.ts';
import { selectMetric } from '../metric.ts';
import { getTableColumns } from '../table-columns.ts';
import { findModelColumn } from './long.ts';

/** The metrics that say whether the answer is right. The others rate the retrieval or the style. */
const CORRECTNESS_PATTERN =
  /^(answer_correctness|factual_correctness|nv_accuracy|answer_accuracy|exact_match|agent_goal_accuracy)/;

/** The table of Ragas' `EvaluationResult.to_pandas()`: one model's samples, and a column per metric. */
export const ragasImporter: Importer = {
  name: 'ragas',
  title: 'Ragas results',
  async read(file, importOptions) {
    const table = await file.readTable();
    const hasColumns = (...names: string[]) => names.every((name) => table.columns.includes(name));
    const isRagas =
      hasColumns('user_input', 'retrieved_contexts') ||
      hasColumns('user_input', 'response', 'reference') ||
      hasColumns('question', 'contexts', 'answer');
    if (!isRagas || importOptions.layout || importOptions.outcomeColumns || importOptions.cells)
      return undefined;
    const columns = getTableColumns(table, importOptions);
    const metrics = columns.candidates.map(({ name }) => name);
    if (!metrics.some((name) => classifyColumn(name, false) === 'metric' || CORRECTNESS_PATTERN.test(name)))
      return undefined;
    const preferredMetrics =
      metrics.length === 1 ? metrics : metrics.filter((name) => CORRECTNESS_PATTERN.test(name));
    if (importOptions.metric === undefined && preferredMetrics.length === 0) {
      throw new OptionRequiredError(
        'metric',
        `No metric of ${file.name} says whether an answer is right. Which one is the outcome? It has ${formatColumnList(metrics)}.`,
        metrics,
      );
    }
    const metric = selectMetric(file, metrics, importOptions, preferredMetrics);
    const modelColumn = findModelColumn(columns, importOptions);
    const { name: fileName } = parse(file.name);
    const answer =
      importOptions.answerColumn === undefined
        ? findColumn(table.columns, ['reference', 'ground truth'])
        : columns.answerColumn;
    const parsedFile = await columns.read({ outcomes: [metric], model: modelColumn, answer }, (cells) => ({
      series: [{ name: metric, model: (modelColumn && getCellText(cells[modelColumn])) || fileName }],
      values: [cells[metric]],
    }));
    return {
      ...parsedFile,
      metrics,
      metric,
      placeholderModel: modelColumn === undefined ? fileName : undefined,
    };
  },
};
