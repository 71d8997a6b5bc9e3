import { describeTriage, ROUTE_LABELS } from '../../../core/triage/triage-text.ts';
import { getRoute, type Route, type TriagePlan } from '../../../core/triage/triage.ts';
import type { TriageInput } from '../../../engine/features/triage/triage-rows.ts';
import type { Report } from '../../report/report.ts';
import { formatCount, formatDateTime, formatPercent } from '../../text/format.ts';
import { buildTriageFigure, TRIAGE_FIGURE_TITLE } from './triage-figure.ts';

const MAX_LISTED_ROW_COUNT = 200;
const REPORT_ROUTE_ORDER: Route[] = ['stronger', 'review', 'usual'];

export function buildTriageReport(fileName: string, input: TriageInput, plan: TriagePlan): Report {
  const { headline, details, basis, warnings } = describeTriage(plan, input);
  const riskiestFirst = input.rows.toSorted((a, b) => b.usualChance - a.usualChance);
  return {
    title: `Triage of ${fileName}`,
    lead: [headline, ...details].join(' '),
    facts: {
      'Scored rows': formatCount(input.rows.length),
      'Usual model': input.usual?.label ?? 'The average model',
      'Stronger model': input.stronger?.label ?? 'Not chosen',
      Budget: formatPercent(plan.budget),
      Date: formatDateTime(Date.now()),
    },
    sections: [
      {
        heading: 'Gain over random choice',
        text: [basis, ...warnings].join(' '),
        figures: [{ title: TRIAGE_FIGURE_TITLE, figure: buildTriageFigure(plan), wide: true }],
      },
      ...REPORT_ROUTE_ORDER.filter((route) => plan.counts[route] > 0).map((route) => ({
        heading: `${ROUTE_LABELS[route]}: ${formatCount(plan.counts[route], 'row')}`,
        text:
          plan.counts[route] > MAX_LISTED_ROW_COUNT
            ? `The riskiest ${MAX_LISTED_ROW_COUNT}. The exported routes have every row.`
            : undefined,
        table: {
          header: ['Start of the prompt', 'Row', 'Chance of failing'],
          rows: riskiestFirst
            .filter((row) => getRoute(row, plan) === route)
            .slice(0, MAX_LISTED_ROW_COUNT)
            .map(({ row, excerpt, usualChance }) => [excerpt, String(row), formatPercent(usualChance, 1)]),
        },
      })),
    ],
    terms: ['failChance', 'confidence', 'caution'],
  };
}
