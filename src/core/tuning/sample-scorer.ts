import { clip01 } from '../math/clip.ts';
import {
  computeAdaptiveScore,
  summarizeNeighborhood,
  computePenalties,
  type Neighborhood,
  type Penalties,
} from '../scoring/adaptive.ts';
import type { ScoringParameters } from '../scoring/parameters.ts';
import { PENALTY_PARAMETERS } from './penalty-parameters.ts';
import type { Sample } from './sample.ts';

export interface SampleScores {
  baseline: Float64Array;
  adaptive: Float64Array;
}

/** Number of values per row in a packed table of `Neighborhood` records. */
const FIELD_COUNT = 4;

const allocateScores = (size: number): SampleScores => ({
  baseline: new Float64Array(size),
  adaptive: new Float64Array(size),
});
const allocateNeighborhood = (): Neighborhood => ({ baseline: NaN, max: NaN, mean: NaN, variance: NaN });

function readNeighborhood(table: Float64Array, row: number, output: Neighborhood): Neighborhood {
  output.baseline = table[FIELD_COUNT * row];
  output.max = table[FIELD_COUNT * row + 1];
  output.mean = table[FIELD_COUNT * row + 2];
  output.variance = table[FIELD_COUNT * row + 3];
  return output;
}

function writeScores(
  table: Float64Array,
  [lowSimilarity, variance, lowAverage]: Float64Array[],
  { baseline, adaptive }: SampleScores,
): void {
  for (let row = 0; row < adaptive.length; row++) {
    baseline[row] = table[FIELD_COUNT * row];
    adaptive[row] = clip01(baseline[row] + (lowSimilarity[row] + variance[row] + lowAverage[row]));
  }
}

/** Scores a sample under many parameter sets, caching its neighborhoods for each `k`. */
export class SampleScorer {
  readonly sample: Sample;
  readonly #neighborhoodsByK = new Map<number, Float64Array>();

  constructor(sample: Sample) {
    this.sample = sample;
  }

  /** Scores each row with `parameterSets[parameterSetByRow[row]]`. */
  score(parameterSets: readonly ScoringParameters[], parameterSetByRow: Int32Array): SampleScores {
    const tables = parameterSets.map(({ k }) => this.#getNeighborhoods(k));
    const scores = allocateScores(parameterSetByRow.length);
    const neighborhood = allocateNeighborhood();
    for (let row = 0; row < parameterSetByRow.length; row++) {
      readNeighborhood(tables[parameterSetByRow[row]], row, neighborhood);
      scores.baseline[row] = neighborhood.baseline;
      scores.adaptive[row] = computeAdaptiveScore(neighborhood, parameterSets[parameterSetByRow[row]]);
    }
    return scores;
  }

  /**
   * Yields the scores of all rows for each of `points`; the yielded buffers are reused. Grid points share most
   * penalty values, so each penalty column is memoized by the parameters that it depends on.
   */
  *scoreEach(points: readonly ScoringParameters[]): Generator<SampleScores> {
    const size = this.sample.rows.length;
    const { baseline, adaptive } = allocateScores(size);
    const columns = new Map<string, Float64Array>();
    const neighborhood = allocateNeighborhood();
    for (const point of points) {
      const table = this.#getNeighborhoods(point.k);
      const getPenaltyColumn = (penalty: keyof Penalties) => {
        const key = [
          penalty,
          point.k,
          point.adaptive,
          ...PENALTY_PARAMETERS[penalty].map((name) => point[name]),
        ].join();
        let column = columns.get(key);
        if (column) return column;
        columns.set(key, (column = new Float64Array(size)));
        for (let row = 0; row < size; row++)
          column[row] = computePenalties(readNeighborhood(table, row, neighborhood), point)[penalty];
        return column;
      };
      writeScores(
        table,
        [getPenaltyColumn('lowSimilarity'), getPenaltyColumn('variance'), getPenaltyColumn('lowAverage')],
        {
          baseline,
          adaptive,
        },
      );
      yield { baseline, adaptive };
    }
  }

  #getNeighborhoods(k: number): Float64Array {
    let table = this.#neighborhoodsByK.get(k);
    if (table) return table;
    const { found: neighborCounts, width, similarity, difficulty } = this.sample;
    table = new Float64Array(FIELD_COUNT * neighborCounts.length);
    for (let row = 0; row < neighborCounts.length; row++) {
      const [start, end] = [row * width, row * width + neighborCounts[row]];
      const neighborhood = summarizeNeighborhood(
        { similarity: similarity.subarray(start, end), difficulty: difficulty.subarray(start, end) },
        k,
      );
      table[FIELD_COUNT * row] = neighborhood.baseline;
      table[FIELD_COUNT * row + 1] = neighborhood.max;
      table[FIELD_COUNT * row + 2] = neighborhood.mean;
      table[FIELD_COUNT * row + 3] = neighborhood.variance;
    }
    this.#neighborhoodsByK.set(k, table);
    return table;
  }
}

export function gatherScores({ baseline, adaptive }: SampleScores, indices: Int32Array): SampleScores {
  const gathered = allocateScores(indices.length);
  for (let index = 0; index < indices.length; index++) {
    gathered.baseline[index] = baseline[indices[index]];
    gathered.adaptive[index] = adaptive[indices[index]];
  }
  return gathered;
}

/** For each value in [0, `valueCount`), the ascending indices at which it occurs in `values`. */
export function groupIndicesByValue(values: Int32Array, valueCount: number): Int32Array[] {
  const indicesByValue = Array.from({ length: valueCount }, (): number[] => []);
  values.forEach((value, index) => indicesByValue[value].push(index));
  return indicesByValue.map((list) => Int32Array.from(list));
}
