import { PARAMETERS, type ParameterName } from '../../../../core/scoring/parameters.ts';
import { getGridValues, type Grid } from '../../../../core/tuning/grid.ts';
import { OBJECTIVES } from '../../../../core/tuning/objectives.ts';
import {
  computeParameterImportance,
  type RankedPoint,
  type SearchResult,
} from '../../../../core/tuning/search-result.ts';
import type { Figure } from '../../../plot/figure.ts';
import { formatScore } from '../../../text/format.ts';

/**
 * Matrix of the best point for each pair of `yParameter` (row) and `xParameter` (column) values. `ranked` is
 * sorted best first.
 */
export function findBestPointPerCell(
  grid: Grid,
  ranked: RankedPoint[],
  xParameter: ParameterName,
  yParameter: ParameterName,
) {
  return getGridValues(grid, yParameter).map((y) =>
    getGridValues(grid, xParameter).map((x) =>
      ranked.find(({ parameters }) => parameters[xParameter] === x && parameters[yParameter] === y),
    ),
  );
}

export function buildHeatMapFigure(
  { grid, objective }: SearchResult,
  ranked: RankedPoint[],
  xParameter: ParameterName,
  yParameter: ParameterName,
): Figure {
  const z = findBestPointPerCell(grid, ranked, xParameter, yParameter).map((row) =>
    row.map((point) => point?.inner ?? null),
  );
  const buildAxis = (name: ParameterName) => ({
    title: { text: PARAMETERS[name].label },
    type: 'category' as const,
    showgrid: false,
    ticks: '' as const,
  });
  return (colors) => ({
    data: [
      {
        type: 'heatmap',
        x: getGridValues(grid, xParameter).map(String),
        y: getGridValues(grid, yParameter).map(String),
        z,
        xgap: 2,
        ygap: 2,
        colorscale: [
          [0, `${colors.accent}0d`],
          [1, `${colors.accent}8c`],
        ],
        reversescale: !OBJECTIVES[objective].isHigherBetter,
        showscale: false,
        textfont: { color: colors.text },
        texttemplate: '%{z:.3f}',
        hovertemplate: `${OBJECTIVES[objective].label} %{z:.4f}<extra></extra>`,
      },
    ],
    layout: { margin: { r: 28 }, xaxis: buildAxis(xParameter), yaxis: buildAxis(yParameter) },
  });
}

export function buildImportanceFigure(result: SearchResult): Figure {
  const rows = computeParameterImportance(result).reverse();
  const importances = rows.map(({ spread }) => spread);
  return () => ({
    data: [
      {
        type: 'bar',
        orientation: 'h',
        x: importances,
        y: rows.map(({ name }) => PARAMETERS[name].label),
        text: importances.map((importance) => formatScore(importance, 4)),
        textposition: 'outside',
        cliponaxis: false,
        hoverinfo: 'skip',
      },
    ],
    layout: {
      bargap: 0.5,
      xaxis: {
        title: { text: 'Mean of best less worst' },
        range: [0, 1.45 * Math.max(...importances, 1e-4)],
        nticks: 3,
      },
    },
  });
}
