import { getScorerDefinition, SCORERS } from '../../../core/scoring/scorers/index.ts';
import type { VariedAssessment } from '../../../core/variations/variations.ts';
import type { Figure } from '../../plot/figure.ts';
import { capitalize } from '../../text/format.ts';

const MARKER_SYMBOLS = ['circle', 'diamond', 'square'] as const;
/** In category widths. Keeps the markers of equal scores apart. */
const MARKER_OFFSET = 0.16;

/** A dot plot of each scorer's score by variation, with a dotted line at its score for `rows[0]`, the original. */
export function buildVariationFigure(rows: readonly VariedAssessment[]): Figure {
  const groups = rows.map(({ variation }) => variation.group);
  const groupStarts = [...groups.keys()].filter((index) => index > 0 && groups[index] !== groups[index - 1]);
  return (colors) => ({
    data: SCORERS.map((scorer, scorerIndex) => ({
      type: 'scatter',
      mode: 'markers',
      name: getScorerDefinition(scorer).label,
      x: rows.map((_, index) => index + (scorerIndex - (SCORERS.length - 1) / 2) * MARKER_OFFSET),
      y: rows.map((row) => row[scorer].score),
      customdata: rows.map(({ variation }) => variation.label),
      marker: { color: colors[scorer], size: 9, symbol: MARKER_SYMBOLS[scorerIndex % MARKER_SYMBOLS.length] },
      cliponaxis: false,
      hovertemplate: '%{customdata}<br>%{fullData.name} %{y:.2f}<extra></extra>',
    })),
    layout: {
      xaxis: {
        tickvals: [...rows.keys()],
        ticktext: rows.map(({ variation }) => variation.label.replace(' ', '\n')),
        tickangle: 0,
        range: [-0.5, rows.length - 0.5],
        showgrid: false,
      },
      yaxis: { title: { text: 'Score' }, range: [0, 1], dtick: 0.25 },
      shapes: [
        ...SCORERS.map((scorer) => ({
          type: 'line' as const,
          x0: -0.5,
          x1: rows.length - 0.5,
          y0: rows[0][scorer].score,
          y1: rows[0][scorer].score,
          line: { color: colors[scorer], width: 1, dash: 'dot' as const },
        })),
        ...groupStarts.map((index) => ({
          type: 'line' as const,
          x0: index - 0.5,
          x1: index - 0.5,
          y0: 0,
          y1: 1,
          line: { color: colors.borderStrong, width: 1 },
        })),
      ],
      annotations: groupStarts.map((index) => ({
        x: index - 0.45,
        y: 1,
        xanchor: 'left',
        yanchor: 'top',
        showarrow: false,
        text: capitalize(groups[index]),
      })),
    },
  });
}
