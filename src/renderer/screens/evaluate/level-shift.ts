import { RISK_LEVELS, type Risk } from '../../../core/scoring/risk.ts';
import type { Figure } from '../../plot/figure.ts';
import { formatPercent } from '../../text/format.ts';

/** Bar segments below this fraction are too narrow for a percentage label. */
const MIN_LABELED_FRACTION = 0.04;

/** One stacked bar per prompt set; `fractions` holds the fraction of its prompts at each risk level. */
export function buildLevelShiftFigure(sets: { title: string; fractions: number[] }[]): Figure {
  return (colors) => ({
    data: RISK_LEVELS.map((level, levelIndex) => ({
      type: 'bar',
      orientation: 'h',
      name: level,
      y: sets.map(({ title }) => title),
      x: sets.map(({ fractions }) => fractions[levelIndex]),
      text: sets.map(({ fractions }) =>
        fractions[levelIndex] < MIN_LABELED_FRACTION ? '' : formatPercent(fractions[levelIndex]),
      ),
      textposition: 'inside',
      insidetextanchor: 'middle',
      textfont: { color: colors.text },
      marker: {
        color: `${colors[level.toLowerCase() as Lowercase<Risk>]}${['38', '48', '60', '78', '90'][levelIndex]}`,
        line: { color: colors.surface, width: 1.5 },
      },
      hovertemplate: `%{y}<br>${level}: %{x:.1%}<extra></extra>`,
    })),
    layout: {
      barmode: 'stack',
      bargap: 0.25,
      legend: { traceorder: 'normal' },
      xaxis: {
        title: { text: 'Share of the set’s prompts' },
        tickformat: '.0%',
        range: [0, 1.001],
        showgrid: false,
      },
      yaxis: { type: 'category', autorange: 'reversed' },
    },
  });
}
