import type { TriagePlan } from '../../../core/triage/triage.ts';
import type { Figure } from '../../plot/figure.ts';

export const TRIAGE_FIGURE_TITLE = 'Failures caught against share escalated';

/** The cumulative gains curve of `plan` (trace 0), its random baseline and its selected point. */
export function buildTriageFigure(plan: TriagePlan): Figure {
  const x = plan.curve.map(({ escalated }) => escalated);
  const hovertemplate = '%{fullData.name}<br>%{x:.0%} escalated, %{y:.0%} caught<extra></extra>';
  const trace = { type: 'scatter', mode: 'lines', hovertemplate, cliponaxis: false } as const;
  return (colors) => ({
    data: [
      {
        ...trace,
        name: 'Riskiest first',
        x,
        y: plan.curve.map(({ caught }) => caught),
        line: { color: colors.accent, width: 2.5 },
      },
      {
        ...trace,
        name: 'At random',
        x,
        y: plan.curve.map(({ random }) => random),
        line: { color: colors.textMuted, width: 1.5, dash: 'dash' },
      },
      {
        ...trace,
        mode: 'markers',
        name: 'Your budget',
        x: [plan.escalated],
        y: [plan.caught],
        marker: { color: colors.text, size: 9 },
      },
    ],
    layout: {
      margin: { r: 20 },
      xaxis: { title: { text: 'Share of rows escalated' }, tickformat: '.0%', rangemode: 'tozero' },
      yaxis: { title: { text: `Failures caught (${plan.basis})` }, tickformat: '.0%', rangemode: 'tozero' },
    },
  });
}
