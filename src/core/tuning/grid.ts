import { z } from 'zod';
import {
  DEFAULT_PARAMETERS,
  PARAMETER_NAMES,
  createParameterSchema,
  type ParameterName,
  type ScoringParameters,
  PARAMETERS,
} from '../scoring/parameters.ts';

export const MAX_GRID_POINTS = 20_000;

/** Candidate values for each parameter. An omitted parameter keeps its default. */
export type Grid = Partial<Record<ParameterName, number[]>>;

export const GRIDS = {
  standard: {
    k: [3, 5, 7, 10],
    similarityThreshold: [0.6, 0.7, 0.8],
    lowSimPenalty: [0.3, 0.5, 0.7],
    variancePenalty: [1, 2, 3],
    lowAvgPenalty: [0.2, 0.4, 0.6],
  },
  wide: {
    k: [3, 5, 7, 10, 25, 50],
    similarityThreshold: [0.6, 0.7, 0.8],
    lowSimPenalty: [0, 0.3, 0.5, 0.7],
    variancePenalty: [0, 1, 2, 3],
    lowAvgPenalty: [0, 0.2, 0.4, 0.6],
    varianceThreshold: [0.005, 0.05],
  },
} satisfies Record<string, Grid>;

export const getGridValues = (grid: Grid, name: ParameterName): number[] =>
  grid[name] ?? [DEFAULT_PARAMETERS[name]];

export const countGridPoints = (grid: Grid): number =>
  PARAMETER_NAMES.reduce((size, name) => size * getGridValues(grid, name).length, 1);

/** The parameters that take more than one value. */
export const listVariedParameters = (grid: Grid): ParameterName[] =>
  PARAMETER_NAMES.filter((name) => getGridValues(grid, name).length > 1);

/** Cartesian product of `grid`, with `k` varying slowest. Smaller values come first, so they win ties. */
export function listGridPoints(grid: Grid): ScoringParameters[] {
  return PARAMETER_NAMES.reduce<ScoringParameters[]>(
    (points, name) =>
      points.flatMap((point) => getGridValues(grid, name).map((value) => ({ ...point, [name]: value }))),
    [DEFAULT_PARAMETERS],
  );
}

/** Schema for the candidate values of parameter `name`; it sorts and deduplicates them. */
export function createGridValuesSchema(name: ParameterName, displayName: string = name) {
  return z
    .array(createParameterSchema(name, displayName))
    .min(1, { error: 'Give at least one value' })
    .transform((values) => [...new Set(values)].sort((a, b) => a - b));
}

export const gridSchema = z
  .strictObject(
    Object.fromEntries(PARAMETER_NAMES.map((name) => [name, createGridValuesSchema(name).optional()])),
  )
  .refine((grid) => countGridPoints(grid) <= MAX_GRID_POINTS, {
    error: `grid may have ${MAX_GRID_POINTS.toLocaleString('en')} points at most; give some parameters fewer values`,
  }) as z.ZodType<Grid, Grid>;

/**
 * Parses typed candidate values of parameter `name`. A single comma between digits is a decimal separator, as in
 * "0,1 0,2", unless the parameter is an integer or `text` uses decimal points. Other commas separate values.
 */
export function parseGridValues(name: ParameterName, text: string): number[] {
  const allowsDecimalComma = PARAMETERS[name].step < 1 && !text.includes('.');
  return text
    .split(/,?\s+|;|,$/)
    .flatMap((token) =>
      allowsDecimalComma && /^\d+,\d+$/.test(token) ? token.replace(',', '.') : token.split(','),
    )
    .filter(Boolean)
    .map(Number);
}
