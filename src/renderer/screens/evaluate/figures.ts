import type { Data, Layout, LayoutAxis } from 'plotly.js';
import type { Run } from '../../../core/evaluation/run.ts';
import { getScorerDefinition, SCORERS, type Scorer } from '../../../core/scoring/scorers/index.ts';
import type { Figure } from '../../plot/figure.ts';
import type { Palette } from '../../theme/palette.ts';
import { SCORER_LABELS } from './run-text.ts';

interface Series {
  x: number[];
  y: number[];
  /** Question count of each point. When set, markers are drawn and are clickable. */
  counts?: number[];
}

/** A straight reference line; `y` holds its values at x = 0 and x = 1. */
interface ReferenceLine {
  name: string;
  y: number[];
}

interface ChartSpec {
  getSeries: (run: Run, scorer: Scorer) => Series;
  x: string;
  y: string;
  /** True to autoscale the axes instead of fixing both to [0, 1]. */
  isAutoscaled?: boolean;

  getReferenceLine?: (run: Run) => ReferenceLine;
}

// Each scorer has its own marker symbol, so traces are distinguishable without color.

function buildTrace({ x, y, counts }: Series, scorer: Scorer, colors: Palette, chart: ChartSpec): Data {
  const countTemplate = counts ? '<br>%{customdata:,} questions' : '';
  return {
    name: SCORER_LABELS[scorer],
    x,
    y,
    customdata: counts,
    mode: counts ? 'lines+markers' : 'lines',
    line: { color: colors[scorer], width: scorer === 'calibrated' ? 2.4 : 1.6 },
    marker: { symbol: getScorerDefinition(scorer).symbol, size: 7 },
    cliponaxis: false,
    hovertemplate: `${SCORER_LABELS[scorer]}<br>${chart.x}: %{x:.2f}<br>${chart.y}: %{y:.2f}${countTemplate}<extra></extra>`,
  };
}

function buildReferenceLineLayout({ name, y: [y0, y1] }: ReferenceLine, colors: Palette): Partial<Layout> {
  const line = { color: colors.borderStrong, width: 1.2, dash: 'dash' } as const;
  return {
    shapes: [{ type: 'line', layer: 'below', x0: 0, x1: 1, y0, y1, line }],
    annotations: [
      { text: name, x: 1, y: y0 + 0.84 * (y1 - y0), xanchor: 'right', yanchor: 'top', showarrow: false },
    ],
  };
}

/** Returns a figure builder for `chart`. The first traces are the scorers of `run`, in `SCORERS` order. */
function createFigureBuilder(chart: ChartSpec): (run: Run, comparedRun?: Run) => Figure {
  return (run, comparedRun) => (colors) => {
    const data = SCORERS.map((scorer) => buildTrace(chart.getSeries(run, scorer), scorer, colors, chart));
    if (comparedRun) {
      for (const scorer of SCORERS) {
        const { x, y } = chart.getSeries(comparedRun, scorer);
        const line = { color: colors[scorer], width: 1.4, dash: 'dot' } as const;
        data.push({
          x,
          y,
          mode: 'lines',
          line,
          hoverinfo: 'skip',
          showlegend: false,
        });
      }
    }

    const scale: Partial<LayoutAxis> = chart.isAutoscaled ? {} : { range: [0, 1.005], dtick: 0.2 };
    return {
      data,
      layout: {
        ...(chart.getReferenceLine && buildReferenceLineLayout(chart.getReferenceLine(run), colors)),
        xaxis: { title: { text: chart.x }, ...scale },
        yaxis: { title: { text: chart.y }, rangemode: 'tozero', ...scale },
      },
    };
  };
}

export const RUN_PLOTS = {
  roc: {
    title: 'ROC curve',
    note: 'Nearer the top left is better',
    figure: createFigureBuilder({
      getSeries: (run, scorer) => run.plots[scorer].roc,
      x: 'Easy questions flagged',
      y: 'Hard questions caught',
      getReferenceLine: () => ({ name: 'Chance', y: [0, 1] }),
    }),
  },
  precisionRecall: {
    title: 'Precision and recall',
    note: 'Higher is better',
    figure: createFigureBuilder({
      getSeries: (run, scorer) => run.plots[scorer].precisionRecall,
      x: 'Hard questions caught (recall)',
      y: 'Flags that are right (precision)',
      getReferenceLine: ({ hardShare: hardFraction }) => ({
        name: 'Chance',
        y: [hardFraction, hardFraction],
      }),
    }),
  },
  reliability: {
    title: 'Reliability',
    note: 'Click a point for its questions',
    figure: createFigureBuilder({
      getSeries: ({ plots }, scorer) => ({
        x: plots[scorer].reliability.map(({ meanScore }) => meanScore),
        y: plots[scorer].reliability.map(({ meanTruth }) => meanTruth),
        counts: plots[scorer].reliability.map(({ count }) => count),
      }),
      x: 'Score',
      y: 'Measured difficulty',
      getReferenceLine: () => ({ name: 'Perfect', y: [0, 1] }),
    }),
  },
  similarity: {
    title: 'Error against similarity',
    note: 'Click a point for its questions',
    figure: createFigureBuilder({
      getSeries: ({ bySimilarity }, scorer) => ({
        x: bySimilarity.map(({ low, high }) => (low + high) / 2),
        y: bySimilarity.map((bin) => bin[scorer]),
        counts: bySimilarity.map(({ count }) => count),
      }),
      x: 'Similarity of the nearest question',
      y: 'Mean absolute error',
      isAutoscaled: true,
    }),
  },
};
