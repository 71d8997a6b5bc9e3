import type { Run } from '../../../core/evaluation/run.ts';
import { SCORERS, type Scorer } from '../../../core/scoring/scorers/index.ts';
import type { ReportTable } from '../../report/report.ts';
import { formatCount, formatScore } from '../../text/format.ts';
import { SCORER_LABELS } from './run-text.ts';

export const WITHIN_SOURCE_HEADING = {
  title: 'AUROC inside each source',
  note: 'For “most of its own models failed”, so recognising the kind of task earns nothing',
};

/** Per-source AUROC table, shared by the screen and the HTML report. */
export function buildWithinSourceTable({ insideSources: { sources, mean, weightedMean } }: Run): ReportTable {
  const formatAurocs = (aurocs: Record<Scorer, number | null>) =>
    SCORERS.map((scorer) => formatScore(aurocs[scorer], 3));
  const rows = sources.map(({ name, questions: questionCount, mostFailed, oneModel }) => [
    name,
    formatCount(questionCount),
    ...formatAurocs(mostFailed),
    formatScore(oneModel.chance, 3),
  ]);
  const meanRows = [
    ['Mean', '', ...formatAurocs(mean), ''],
    ['Mean, weighted by size', '', ...formatAurocs(weightedMean), ''],
  ];
  return {
    header: [
      'Source',
      'Questions',
      ...SCORERS.map((scorer) => SCORER_LABELS[scorer]),
      'One model’s failures',
    ],
    rows: sources.length > 1 ? [...meanRows, ...rows] : rows,
  };
}
