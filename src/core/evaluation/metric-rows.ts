import { SCORERS } from '../scoring/scorers/index.ts';
import { METRIC_NAMES, REFERENCES, type Evaluation } from './run.ts';

export const METRIC_COLUMNS = [
  'slice_kind',
  'slice',
  'questions',
  'scorer',
  'metric',
  'value',
  'low',
  'high',
];

/** The metrics of `run` as a long-format table, with 95% confidence intervals where available. */
export function buildMetricRows(run: Evaluation): Record<string, string | number | null>[] {
  const buildRows = (
    sliceCells: [string, string, number],
    scorer: string,
    metrics: [string, number | null, ...number[]][],
  ) =>
    metrics.map((metric) => {
      const cells = [...sliceCells, scorer, ...metric];
      return Object.fromEntries(METRIC_COLUMNS.map((column, index) => [column, cells.at(index) ?? null]));
    });
  const overallCells: [string, string, number] = ['all', 'all', run.questions];
  const estimatesByScorer = [
    ...[...SCORERS, ...REFERENCES].map((scorer) => [scorer, run[scorer]] as const),
    ...run.differences.map(
      (difference) => [`${difference.of} minus ${difference.minus}`, difference] as const,
    ),
  ];
  return [
    ...estimatesByScorer.flatMap(([scorer, estimates]) =>
      buildRows(
        overallCells,
        scorer,
        METRIC_NAMES.map((name) => [name, estimates[name], ...(estimates.intervals[name] ?? [])]),
      ),
    ),
    ...buildRows(overallCells, 'calibrated', [
      ['coverage', run.calibrated.coverage],
      ['width', run.calibrated.width],
    ]),
    ...buildRows(overallCells, 'verdict', Object.entries<number | null>({ ...run.verdict })),
    ...run.slices.flatMap((slice) =>
      ([...SCORERS, 'verdict'] as const).flatMap((scorer) =>
        buildRows(
          [slice.kind, slice.name, slice.questions],
          scorer,
          Object.entries<number | null>({ ...slice[scorer] }),
        ),
      ),
    ),
  ];
}
