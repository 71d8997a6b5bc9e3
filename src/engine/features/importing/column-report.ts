import type { ColumnReport } from '../../../core/datasets/column-report.ts';
import { getCellText } from '../../tables/cell.ts';
import { getCellAtPath } from '../../tables/nested-cells.ts';
import type { Table } from '../../tables/table.ts';
import type { ColumnMapping, ParsedFile } from './importer.ts';
import type { OutcomeScale } from './outcome-scale.ts';

function getRole(name: string, mapping: ColumnMapping): ColumnReport['role'] {
  if (mapping.outcomes.includes(name)) return 'outcome';
  if (mapping.promptParts.includes(name)) return 'prompt';
  if (mapping.options.includes(name)) return 'option';
  return (
    (['model', 'domain', 'key', 'answer', 'grader'] as const).find((role) => mapping[role] === name) ??
    'unused'
  );
}

/** One report for each column of `table`, or for each metric of a log. Without `parsedFile`, none has a role yet. */
export function buildColumnReports(
  table: Table | undefined,
  parsedFile?: ParsedFile,
  scales?: Map<string, OutcomeScale>,
): ColumnReport[] {
  const { mapping, metrics = [], metric, entries = [] } = parsedFile ?? {};
  const describeOutcome = (name: string) => ({
    role: 'outcome' as const,
    isInverted: scales?.get(name)?.isInverted ?? false,
  });
  if (!table || (parsedFile && !mapping))
    return metrics.map((name) => ({
      name,
      example: '',
      ...(name === metric ? describeOutcome(name) : { role: 'unused' }),
    }));

  const usedColumns = Object.values(mapping ?? {})
    .flat()
    .filter((name) => typeof name === 'string');
  const firstSeries = mapping?.model === undefined ? (entries[0]?.series ?? []) : [];
  return [...new Set([...table.columns, ...table.nestedColumns, ...usedColumns])].map((name) => {
    const role = mapping ? getRole(name, mapping) : 'unused';
    const getText = ({ cells }: Table['sample'][number]) => getCellText(getCellAtPath(cells, name));
    const example = getText(table.sample.find(getText) ?? table.sample[0]).slice(0, 80);
    if (role !== 'outcome') return { name, role, example };
    const series = firstSeries.filter((item) => item.name === name);
    return {
      name,
      example,
      ...describeOutcome(name),
      model: (series.length === 1 && series[0].model) || undefined,
    };
  });
}
