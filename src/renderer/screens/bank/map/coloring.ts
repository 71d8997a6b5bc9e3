import { isFailure, type Catalog } from '../../../../core/explore/catalog.ts';
import { getRowLevelIndex, type Filter } from '../../../../core/explore/filter.ts';
import { RISK_LEVELS } from '../../../../core/scoring/risk.ts';
import { capitalize } from '../../../text/format.ts';
import { LEVEL_RANGES } from '../difficulty-levels.ts';

export type ColorBy = 'difficulty' | 'domain' | 'source' | 'outcome';

export interface Coloring {
  /** Each entry's `filter` matches the rows drawn in its `color`. */
  legend: { label: string; color: string; filter: Filter }[];
  /** Index of the `legend` entry for `row`. */
  getGroupIndex(row: number): number;
}

/** Cool to warm. Contrast with the background increases with difficulty, so that the scale is readable without hue. */
const SEQUENTIAL_PALETTES = {
  light: ['#8fb8dc', '#e6c14c', '#ee8a38', '#d4403f', '#7d1448'],
  dark: ['#41689b', '#b59a45', '#ef8f3c', '#ff6b63', '#ffc9e0'],
};

/** Medium lightness, to suit both themes. Colors repeat when there are more categories than entries. */
const CATEGORICAL_PALETTE = [
  '#35a35f',
  '#ef8a2c',
  '#9467cf',
  '#dc4a55',
  '#9c6b4e',
  '#1fb0c4',
  '#b03c8c',
  '#7fb2f0',
  '#f08fb8',
  '#a3a82a',
  '#e6bd3a',
  '#4c68d8',
  '#8a93a3',
  '#7fcf7a',
  '#1b8078',
  '#c7a0e8',
  '#a8322d',
  '#f5b58c',
];

/** `scores` holds the selected model's score on each row; only `colorBy` = 'outcome' uses it. */
export function buildColoring(
  colorBy: ColorBy,
  catalog: Catalog,
  scores: Float32Array | undefined,
  isDark: boolean,
): Coloring {
  const ramp = isDark ? SEQUENTIAL_PALETTES.dark : SEQUENTIAL_PALETTES.light;
  if (colorBy === 'domain' || colorBy === 'source') {
    const groupIndices = catalog[colorBy];
    return {
      legend: catalog[`${colorBy}s`].map((name, index) => ({
        label: colorBy === 'domain' ? capitalize(name) : name,
        color: CATEGORICAL_PALETTE[index % CATEGORICAL_PALETTE.length],
        filter: { [colorBy]: name },
      })),
      getGroupIndex: (row) => groupIndices[row],
    };
  }
  if (colorBy === 'outcome' && scores) {
    return {
      legend: [
        { label: 'Passed', color: ramp[0], filter: { outcome: 'passed' } },
        { label: 'Failed', color: ramp[3], filter: { outcome: 'failed' } },
      ],
      getGroupIndex: (row) => Number(isFailure(scores[row])),
    };
  }
  return {
    legend: RISK_LEVELS.map((level, index) => ({
      label: LEVEL_RANGES[level],
      color: ramp[index],
      filter: { level },
    })),
    getGroupIndex: (row) => getRowLevelIndex(catalog, row),
  };
}
