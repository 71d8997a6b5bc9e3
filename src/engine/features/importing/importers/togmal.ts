import { type Cells, isMissing, getCellText } from '../../../tables/cell.ts';
import { findColumn } from '../../../tables/column-names.ts';
import { OUTCOME_PREFIX } from '../../export/bank-columns.ts';
import type { Importer } from '../importer.ts';
import { getTableColumns } from '../table-columns.ts';
import { parseModelCount } from './rate.ts';

/** ToGMAL's export, and this app's, which adds a column for each model's outcomes. */
export const togmalImporter: Importer = {
  name: 'togmal',
  title: 'ToGMAL export',
  async read(file, importOptions) {
    const table = await file.readTable();
    const findNamedColumn = (name: string) => findColumn(table.columns, [name]);
    const [textColumn, sourceColumn, rateColumn] = ['question_text', 'source_benchmark', 'success_rate'].map(
      findNamedColumn,
    );
    if (importOptions.layout || importOptions.outcomeColumns || !textColumn || !sourceColumn || !rateColumn)
      return undefined;

    const [countColumn, partitionColumn, subjectColumn, answerColumn] = [
      'num_models_tested',
      'layer',
      'subject',
      'answer',
    ].map(findNamedColumn);
    const getOptionalText = (cells: Cells, column: string | undefined) =>
      (column && getCellText(cells[column])) || undefined;
    const outcomeColumns = table.columns.filter((column) => column.toLowerCase().startsWith(OUTCOME_PREFIX));
    const modelSeries = outcomeColumns.map((name) => ({
      name,
      model: name.slice(OUTCOME_PREFIX.length),
      isInverted: false,
    }));
    const rateSeries = [{ name: rateColumn, model: null }];
    return getTableColumns(table, importOptions).read(
      { outcomes: [rateColumn, ...outcomeColumns] },
      (cells) => {
        const values = outcomeColumns.map((name) => cells[name]);
        return {
          ...(values.every(isMissing)
            ? { series: rateSeries, values: [cells[rateColumn]] }
            : { series: modelSeries, values }),
          source: getOptionalText(cells, sourceColumn),
          subject: getOptionalText(cells, subjectColumn),
          answer: getOptionalText(cells, answerColumn),
          modelsTested: parseModelCount(getOptionalText(cells, countColumn)),
          error:
            getOptionalText(cells, partitionColumn) === 'public'
              ? 'It is a public question, which fetching the public bank provides.'
              : undefined,
        };
      },
    );
  },
};
