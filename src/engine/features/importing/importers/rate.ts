import { type Cell, parseCellNumber, getCellText } from '../../../tables/cell.ts';
import { findColumn, formatColumnList } from '../../../tables/column-names.ts';
import { OptionRequiredError } from '../import-options.ts';
import type { Importer } from '../importer.ts';
import { getTableColumns } from '../table-columns.ts';

const SUCCESS_RATE_COLUMN_NAMES = [
  'success rate',
  'pass rate',
  'solve rate',
  'correct rate',
  'percent correct',
  'pct correct',
  'mean accuracy',
];
const FAILURE_RATE_COLUMN_NAMES = ['failure rate', 'fail rate', 'error rate', 'difficulty score'];
const MODEL_COUNT_COLUMN_NAMES = ['num models tested', 'models tested', 'num models', 'n models', 'models'];

export function parseModelCount(cell: Cell | undefined): number | undefined {
  const count = parseCellNumber(cell);
  return count !== undefined && Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}

/** Rate layout: one success rate per row, aggregated over unnamed models. */
export const rateImporter: Importer = {
  name: 'rate',
  title: 'A success rate a row',
  async read(file, importOptions) {
    if (importOptions.layout !== undefined && importOptions.layout !== 'rate') return undefined;
    const columns = getTableColumns(await file.readTable(), importOptions);
    const { table } = columns;
    const modelColumn = columns.find(importOptions.modelColumn, ['model', 'model name']);
    // An accuracy column with non-binary values and no associated model is also a rate.
    const isPooled = (name: string) =>
      (modelColumn ?? importOptions.model) === undefined &&
      columns
        .sampleValues(findColumn(table.columns, [name]) ?? name)
        ?.some((rawScore) => rawScore !== 0 && rawScore !== 1);
    const standardNames = [
      ...SUCCESS_RATE_COLUMN_NAMES,
      ...FAILURE_RATE_COLUMN_NAMES,
      ...['accuracy', 'acc', 'rate'].filter(isPooled),
    ];
    const series = columns.find(columns.selectedOutcomes?.[0], standardNames);
    if (importOptions.layout === undefined) {
      const isRate = series !== undefined && findColumn([series], standardNames) !== undefined;
      // Per-model outcomes are more informative than the rate computed from them, so they take precedence.
      const hasOutcomes =
        importOptions.outcomeColumns === undefined &&
        columns.candidates.some(({ name, kind }) => name !== series && kind === 'model');
      if (!isRate || hasOutcomes) return undefined;
    }
    if (series === undefined) {
      throw new OptionRequiredError(
        'outcomeColumns',
        `Which column of ${file.name} holds the success rates? It has ${formatColumnList(table.columns)}.`,
      );
    }
    const isInverted = findColumn([series], FAILURE_RATE_COLUMN_NAMES) !== undefined;
    const countColumn = findColumn(table.columns, MODEL_COUNT_COLUMN_NAMES);
    return columns.read({ outcomes: [series], model: modelColumn }, (cells) => ({
      series: [
        {
          name: series,
          model: (modelColumn && getCellText(cells[modelColumn])) || (importOptions.model ?? null),
          isInverted: isInverted || undefined,
        },
      ],
      values: [cells[series]],
      modelsTested: countColumn === undefined ? undefined : parseModelCount(cells[countColumn]),
    }));
  },
};
