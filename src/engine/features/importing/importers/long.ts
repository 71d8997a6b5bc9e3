import { parse } from 'node:path';
import { getCellText, isMissing } from '../../../tables/cell.ts';
import { findColumn, formatColumnList } from '../../../tables/column-names.ts';
import type { Table } from '../../../tables/table.ts';
import { RESPONSE_COLUMN_NAMES } from '../answer-key.ts';
import { classifyColumn, findOutcomeName, OUTCOME_COLUMN_NAMES, isFailureName } from '../column-kinds.ts';
import { type ImportOptions, OptionRequiredError } from '../import-options.ts';
import type { Importer, Series } from '../importer.ts';
import { selectMetric } from '../metric.ts';
import { type Candidate, getTableColumns, type TableColumns } from '../table-columns.ts';
import { findOutcomeMapColumn, pairRepeatedOutcomes } from './wide.ts';

const MODEL_COLUMN_NAMES = ['model', 'model name', 'model id', 'llm', 'system', 'provider', 'engine'];

async function readDistinctValues(table: Table, column: string): Promise<string[]> {
  const texts = new Set<string>();
  for await (const { cells, error } of table.rows()) if (!error) texts.add(getCellText(cells[column]));
  return [...texts].filter(Boolean);
}

/** A "system" column may hold system prompts, and a "model" column outcomes, so the values are checked too. */
export function findModelColumn(columns: TableColumns, { modelColumn }: ImportOptions): string | undefined {
  const column = columns.find(modelColumn, MODEL_COLUMN_NAMES);
  if (column === undefined || modelColumn !== undefined) return column;
  const hasNames =
    !columns.sampleValues(column) &&
    !columns.isPromptPart(column) &&
    columns.table.sample.every(({ cells }) => getCellText(cells[column]).split(' ').length < 6);
  return hasNames ? column : undefined;
}

/** The columns that could be the one outcome column, or undefined if the table has a column per model. */
function guessOutcomeColumns(
  columns: TableColumns,
  hasModelColumn: boolean,
  { cells, metric }: ImportOptions,
): string[] | undefined {
  const getNames = (...kinds: Candidate['kind'][]) =>
    columns.candidates.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name);
  const getPriority = (name: string) => OUTCOME_COLUMN_NAMES.indexOf(findOutcomeName(name) ?? '');
  const [standardColumn] = getNames('outcome').sort((a, b) => getPriority(a) - getPriority(b));
  const responseColumn = findColumn(columns.findAnswerColumns(), RESPONSE_COLUMN_NAMES);
  if (cells === 'answers') return responseColumn === undefined ? undefined : [responseColumn];
  if (findOutcomeMapColumn(columns) || pairRepeatedOutcomes(columns).size > 0) return undefined;
  const modelCount = getNames('model').length;
  if (hasModelColumn ? modelCount > 1 && !standardColumn : modelCount > 0) return undefined;
  const metricColumn = metric && findColumn(getNames('outcome', 'metric'), [metric]);
  if (metricColumn) return [metricColumn];
  // Two columns with one name are two models' or two graders', and neither is the default.
  if (standardColumn)
    return getNames('outcome').filter(
      (name) => name === standardColumn || name.startsWith(`${standardColumn} (`),
    );
  if (responseColumn !== undefined && columns.candidates.length === 0 && cells === undefined)
    return [responseColumn];
  if (hasModelColumn) return getNames('metric', 'model', 'unknown');
  return getNames('metric').length > 0 ? getNames('metric') : undefined;
}

/**
 * Long layout: one row per attempt, with prompt, model and outcome. Without a model column, all rows belong to
 * one model.
 */
export const longImporter: Importer = {
  name: 'long',
  title: 'A row an attempt',
  async read(file, importOptions) {
    const isRequested = importOptions.layout === 'long' || importOptions.modelColumn !== undefined;
    if (importOptions.layout !== undefined && !isRequested) return undefined;
    const columns = getTableColumns(await file.readTable(), importOptions);
    const { table, selectedOutcomes } = columns;
    const modelColumn = findModelColumn(columns, importOptions);
    const outcomes =
      selectedOutcomes ??
      guessOutcomeColumns(columns, isRequested || modelColumn !== undefined, importOptions);
    const isLong = selectedOutcomes
      ? selectedOutcomes.length === 1 &&
        (modelColumn !== undefined ||
          ['outcome', 'metric'].includes(classifyColumn(selectedOutcomes[0], true)))
      : outcomes !== undefined;
    if (!isRequested && !isLong) return undefined;
    if (outcomes?.length !== 1) {
      throw new OptionRequiredError(
        'outcomeColumns',
        `Which one column of ${file.name} holds the outcomes? It has ${formatColumnList(outcomes?.length ? outcomes : table.columns)}.`,
      );
    }
    columns.requireCellKind(outcomes);

    const [column] = outcomes;
    const placeholderModel = modelColumn === undefined ? parse(file.name).name : undefined;
    // A tidy table may have one row per metric; these are not reruns.
    const metricColumn = findColumn(table.columns, ['metric', 'metric name', 'scorer']);
    const hasMetricNames =
      metricColumn !== undefined && !table.columns.some((name) => name.startsWith(`${metricColumn}.`));
    const metrics = hasMetricNames ? await readDistinctValues(table, metricColumn) : [];
    const metric =
      metrics.length > 0 ? selectMetric(file, metrics, importOptions, OUTCOME_COLUMN_NAMES) : undefined;
    // With a row per attempt and no other column of responses, "answer" is the model's answer.
    const isAnswerResponse =
      importOptions.answerColumn === undefined &&
      findColumn([columns.answerColumn ?? ''], ['answer']) !== undefined &&
      findColumn(table.columns, RESPONSE_COLUMN_NAMES) === undefined;
    const seriesByModel = new Map<string, Series[]>();
    const mapping = { outcomes, model: modelColumn, ...(isAnswerResponse && { answer: undefined }) };
    const parsedFile = await columns.read(mapping, (cells) => {
      if (metricColumn && metric && ![metric, ''].includes(getCellText(cells[metricColumn])))
        return undefined;
      const modelCell = placeholderModel ?? cells[modelColumn ?? ''];
      if (modelColumn !== undefined && isMissing(modelCell))
        return { series: [], values: [], error: 'It names no model.' };
      const model = getCellText(modelCell);
      const isInverted = (metric !== undefined && isFailureName(metric)) || undefined;
      const series = seriesByModel.get(model) ?? [{ name: column, model, isInverted }];
      seriesByModel.set(model, series);
      return { series, values: [columns.getOutcomeCell(cells, column)] };
    });
    return { ...parsedFile, metrics, metric, placeholderModel };
  },
};
