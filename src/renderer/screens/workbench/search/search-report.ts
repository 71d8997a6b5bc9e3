import { DEFAULT_PARAMETERS, PARAMETER_NAMES, PARAMETERS } from '../../../../core/scoring/parameters.ts';
import { TUNING_METRIC_LABELS, TUNING_METRIC_NAMES } from '../../../../core/tuning/bank-metrics.ts';
import { countGridPoints, getGridValues } from '../../../../core/tuning/grid.ts';
import { INNER_FOLD_COUNT } from '../../../../core/tuning/nested-search.ts';
import { OBJECTIVES } from '../../../../core/tuning/objectives.ts';
import {
  describeChange,
  describeSearchFindings,
  computeParameterImportance,
  rankGridPoints,
} from '../../../../core/tuning/search-result.ts';
import type { SavedSearch } from '../../../../engine/features/tuning/saved-searches.ts';
import type { Report, ReportSection, ReportTable } from '../../../report/report.ts';
import { formatCount, formatDateTime } from '../../../text/format.ts';
import { formatBankMetric } from '../metric-format.ts';
import { buildHeatMapFigure, buildImportanceFigure } from './search-figures.ts';
import {
  describeDomainTable,
  buildDomainTable,
  buildFoldTable,
  buildPointTable,
  type SearchTable,
} from './search-tables.ts';

const MAX_REPORTED_POINTS = 20;

function toReportTable<Row>({ columns, rows }: SearchTable<Row>): ReportTable {
  return {
    header: columns.map(({ label }) => label),
    rows: rows.map((row) => columns.map(({ text, value }) => String((text ?? value)?.(row) ?? ''))),
    textColumnCount: columns.filter(({ numeric }) => !numeric).length,
  };
}

export function describeSearchSample({
  questions: questionCount,
  layer: partition,
  outsidePrompts: oodPromptCount,
}: SavedSearch): string {
  const oodSuffix = oodPromptCount > 0 ? ` and ${formatCount(oodPromptCount, 'outside prompt')}` : '';
  return (
    formatCount(questionCount, partition === 'own' ? 'imported question' : 'public question') + oodSuffix
  );
}

export function buildSearchReport(search: SavedSearch): Report {
  const { objective, grid, best, outer, defaults, folds, byDomain } = search;
  const { label, help, isHigherBetter } = OBJECTIVES[objective];
  const ranked = rankGridPoints(search);
  const [xParameter, yParameter] = computeParameterImportance(search).map(({ name }) => name);

  const sections: (ReportSection | false)[] = [
    {
      heading: 'On held-out questions',
      text: 'Means over the outer folds, each scored with the point that its own inner folds chose.',
      table: {
        header: ['Figure', 'Tuned', 'Defaults'],
        rows: TUNING_METRIC_NAMES.filter((name) => outer[name] !== null).map((name) => [
          TUNING_METRIC_LABELS[name],
          formatBankMetric(name, outer[name]),
          formatBankMetric(name, defaults[name]),
        ]),
      },
    },
    {
      heading: 'The best point',
      table: {
        header: ['Parameter', 'Values tried', 'Best', 'Default'],
        rows: PARAMETER_NAMES.map((name) => [
          PARAMETERS[name].label,
          getGridValues(grid, name).join(', '),
          String(best[name]),
          String(DEFAULT_PARAMETERS[name]),
        ]),
        textColumnCount: 2,
      },
    },
    { heading: 'Each fold’s choice', table: toReportTable(buildFoldTable(search)) },
    xParameter !== undefined && {
      heading: 'Which parameters matter',
      figures: [
        { title: `How far each moves ${label}`, figure: buildImportanceFigure(search) },
        ...(yParameter
          ? [
              {
                title: `The best ${label} at each pair of values`,
                figure: buildHeatMapFigure(search, ranked, xParameter, yParameter),
              },
            ]
          : []),
      ],
    },
    byDomain !== null && {
      heading: 'By domain',
      text: describeDomainTable(search),
      table: toReportTable(buildDomainTable(search)),
    },
    {
      heading: `The best ${Math.min(MAX_REPORTED_POINTS, ranked.length)} points`,
      text: 'Ranked by their mean on the inner folds. These figures did the choosing, so they flatter the top of the list.',
      table: toReportTable(buildPointTable(search, ranked.slice(0, MAX_REPORTED_POINTS))),
    },
  ];

  return {
    title: 'Search for adaptive settings',
    lead: describeSearchFindings(search).join(' '),
    facts: {
      Objective: `${label}. ${help}; ${isHigherBetter ? 'higher' : 'lower'} is better.`,
      'Change, with 95% interval': describeChange(search.comparison),
      'Tested on': describeSearchSample(search),
      Method: `${folds.length} outer × ${INNER_FOLD_COUNT} inner folds over ${formatCount(countGridPoints(grid), 'point')}, seed ${search.seed}`,
      Run: formatDateTime(search.at),
    },
    sections: sections.filter((section) => section !== false),
    terms: ['baseline', 'adaptive', 'nested', 'interval', ...TUNING_METRIC_NAMES],
  };
}
