import {
  PARAMETER_NAMES,
  PARAMETERS,
  type ParameterName,
  type ScoringParameters,
} from '../../../../core/scoring/parameters.ts';
import { listGridPoints, listVariedParameters } from '../../../../core/tuning/grid.ts';
import {
  describeChange,
  type DomainResult,
  type RankedPoint,
  type SearchResult,
} from '../../../../core/tuning/search-result.ts';
import type { Column } from '../../../components/table.ts';
import { capitalize, formatCount, formatScore } from '../../../text/format.ts';

/** Table model shared by the screen and the HTML report, for the fold, point and domain tables. */
export interface SearchTable<Row> {
  columns: Column<Row>[];
  rows: Row[];
}

export const SHORT_PARAMETER_LABELS: Record<ParameterName, string> = {
  k: 'k',
  similarityThreshold: 'Threshold',
  lowSimPenalty: 'Low sim.',
  variancePenalty: 'Variance',
  lowAvgPenalty: 'Low avg.',
  varianceThreshold: 'Var. from',
  varianceCap: 'Var. cap',
  lowAvgThreshold: 'Avg. below',
};

function buildParameterColumns<Row extends { parameters: ScoringParameters }>({
  grid,
}: SearchResult): Column<Row>[] {
  return listVariedParameters(grid).map((name) => ({
    key: name,
    label: SHORT_PARAMETER_LABELS[name],
    numeric: true,
    width: name === 'k' ? '30px' : undefined,
    value: ({ parameters }) => parameters[name],
  }));
}

function buildMetricColumn<Row>(label: string, getValue: (row: Row) => number | null): Column<Row> {
  return {
    key: label,
    label,
    term: 'nested',
    numeric: true,
    width: '88px',
    value: getValue,
    text: (row) => formatScore(getValue(row), 4),
  };
}

export function buildFoldTable(result: SearchResult) {
  const points = listGridPoints(result.grid);
  const rows = result.folds.map((fold, index) => ({
    ...fold,
    number: index + 1,
    parameters: points[fold.point],
  }));
  type Row = (typeof rows)[number];
  const columns: Column<Row>[] = [
    { key: 'fold', label: 'Fold', width: '50px', value: ({ number }) => number },
    ...buildParameterColumns<Row>(result),
    buildMetricColumn('Inner', ({ inner }) => inner),
    buildMetricColumn('Held out', ({ outer }) => outer),
    buildMetricColumn('Defaults', ({ defaults }) => defaults),
  ];
  return { columns, rows };
}

export function buildPointTable(result: SearchResult, rows: RankedPoint[]): SearchTable<RankedPoint> {
  const columns: Column<RankedPoint>[] = [
    { key: 'rank', label: 'Rank', width: '66px', value: ({ rank }) => rank },
    ...buildParameterColumns<RankedPoint>(result),
    buildMetricColumn('Inner', ({ inner }) => inner),
    {
      key: 'chosen',
      label: 'Chosen by',
      numeric: true,
      width: '100px',
      value: ({ chosen }) => chosen,
      text: ({ chosen }) => (chosen > 0 ? formatCount(chosen, 'fold') : ''),
    },
  ];
  return { columns, rows };
}

export function buildDomainTable(result: SearchResult): SearchTable<DomainResult> {
  const names = listVariedParameters(result.grid);
  const columns: Column<DomainResult>[] = [
    { key: 'domain', label: 'Domain', width: '146px', value: ({ domain }) => capitalize(domain) },
    {
      key: 'settings',
      label: 'Its best point',
      text: ({ best }) => names.map((name) => best[name]).join(', '),
    },
    {
      key: 'questions',
      label: 'Questions',
      numeric: true,
      width: '86px',
      value: ({ questions }) => questions,
      text: ({ questions }) => formatCount(questions),
    },
    {
      key: 'change',
      label: 'Against the shared settings',
      term: 'interval',
      numeric: true,
      width: '218px',
      text: describeChange,
    },
    {
      key: 'kept',
      label: 'Kept',
      numeric: true,
      width: '60px',
      value: ({ isKept }) => Number(isKept),
      text: ({ isKept }) => (isKept ? 'Yes' : 'No'),
    },
  ];
  return { columns, rows: result.byDomain?.domains ?? [] };
}

export function describeDomainTable(result: SearchResult): string {
  const parameterLabels = listVariedParameters(result.grid).map((name) =>
    PARAMETERS[name].label.toLowerCase(),
  );
  const combinedChange = result.byDomain ? describeChange(result.byDomain.together) : '';
  return `A domain keeps its own settings when its whole interval is on the better side. With so many domains, one may do so by chance. All of them on their own settings move the whole bank by ${combinedChange}. A point lists: ${parameterLabels.join(', ')}.`;
}

export const toPointRecords = (ranked: readonly RankedPoint[]) =>
  ranked.map(({ rank, parameters, inner, chosen }) => ({
    rank,
    ...Object.fromEntries(PARAMETER_NAMES.map((name) => [name, parameters[name]])),
    inner,
    chosen,
  }));
