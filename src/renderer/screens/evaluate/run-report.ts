import {
  type MetricsWithIntervals,
  METRIC_NAMES,
  type MetricName,
  REFERENCES,
  type Run,
} from '../../../core/evaluation/run.ts';
import { SCORERS } from '../../../core/scoring/scorers/index.ts';
import type { Report, ReportSection } from '../../report/report.ts';
import { formatCount, formatPercent, formatScore, formatChange } from '../../text/format.ts';
import { GLOSSARY } from '../../text/glossary.ts';
import { RUN_PLOTS } from './figures.ts';
import {
  formatRunMetadata,
  formatRunDetails,
  formatInterval,
  formatRunHeadline,
  RUN_KIND_LABELS,
  formatRunParameters,
  SCORER_LABELS,
  formatSliceName,
  formatRunTitle,
  describeIncomparability,
  formatRunLabel,
} from './run-text.ts';
import { WITHIN_SOURCE_HEADING, buildWithinSourceTable } from './within-source.ts';

/** One row per metric, which leaves enough width for the confidence intervals. */
function buildMetricsTable(columns: [name: string, estimates: MetricsWithIntervals][]) {
  const formatCell = (estimates: MetricsWithIntervals, metric: MetricName) =>
    `${formatScore(estimates[metric], 3)}\n${formatInterval(estimates.intervals[metric])}`;
  return {
    header: ['Metric', ...columns.map(([name]) => name)],
    rows: METRIC_NAMES.map((metric) => [
      GLOSSARY[metric][0],
      ...columns.map(([, estimates]) => formatCell(estimates, metric)),
    ]),
  };
}

function buildComparisonSection(run: Run, other: Run): ReportSection {
  const incomparability = describeIncomparability(run, other);
  const formatCell = (value: number | null, reference: number | null) => {
    const change =
      incomparability || value === null || reference === null
        ? ''
        : `\n${formatChange(value - reference, 3)}`;
    return `${formatScore(value, 3)} against ${formatScore(reference, 3)}${change}`;
  };
  return {
    heading: 'Against the compared run',
    text: `${formatRunLabel(other)}. Its parameters: ${formatRunParameters(other)}. ${incomparability ?? 'Both runs tested the same questions.'}`,
    table: {
      header: ['Metric', ...SCORERS.map((scorer) => SCORER_LABELS[scorer])],
      rows: METRIC_NAMES.map((metric) => [
        GLOSSARY[metric][0],
        ...SCORERS.map((scorer) => formatCell(run[scorer][metric], other[scorer][metric])),
      ]),
    },
  };
}

export function buildRunReport(run: Run, other?: Run): Report {
  return {
    title: `Evaluation: ${formatRunTitle(run)}`,
    lead: [formatRunHeadline(run), formatRunDetails(run), ...run.notes].join(' '),
    facts: {
      Question: RUN_KIND_LABELS[run.kind].question,
      ...formatRunMetadata(run),
      Parameters: formatRunParameters(run),
    },
    sections: [
      {
        heading: 'Metrics',
        text: 'Each with its 95% interval. The last two columns are references that never read the question.',
        table: buildMetricsTable([...SCORERS, ...REFERENCES].map((name) => [SCORER_LABELS[name], run[name]])),
      },
      ...(other ? [buildComparisonSection(run, other)] : []),
      {
        heading: 'Differences between scorers',
        text: 'A difference whose interval includes 0 may be chance.',
        table: buildMetricsTable(
          run.differences.map((difference) => [
            `${SCORER_LABELS[difference.of]} − ${difference.minus}`,
            difference,
          ]),
        ),
      },
      {
        heading: 'Plots',
        text: other && 'Dotted: the compared run.',
        figures: Object.values(RUN_PLOTS).map(({ title, figure: buildFigure }) => ({
          title,
          figure: buildFigure(run, other),
        })),
      },
      {
        heading: WITHIN_SOURCE_HEADING.title,
        text: WITHIN_SOURCE_HEADING.note,
        table: buildWithinSourceTable(run),
      },
      {
        heading: 'Slices',
        table: {
          header: [
            'Slice',
            'Kind',
            'Questions',
            'Hard',
            ...SCORERS.map((scorer) => `${SCORER_LABELS[scorer]} AUROC`),
            'Coverage',
          ],
          textColumnCount: 2,
          rows: run.slices.map((slice) => [
            formatSliceName(slice),
            slice.kind,
            formatCount(slice.questions),
            formatPercent(slice.hardShare),
            ...SCORERS.map((scorer) => formatScore(slice[scorer].auroc, 3)),
            formatPercent(slice.calibrated.coverage),
          ]),
        },
      },
    ],
    terms: ['difficulty', ...SCORERS, ...METRIC_NAMES, 'coverage', 'interval'],
  };
}
