import { addScaled } from '../math/dot.ts';
import { createSeededRandom, shuffleInPlace } from '../math/random.ts';

/** One row of a design matrix: its non-zero `values`, and their `columns`. */
export interface SparseRow {
  columns: Int32Array;
  values: Float32Array;
}

export interface LogisticExample {
  row: SparseRow;
  /** A probability: labels may be soft. */
  target: number;
  weight: number;
}

const EPOCH_COUNT = 10;
const LEARNING_RATE = 0.5;
/** AdaGrad's initial accumulator. It keeps the first steps of a rare column small. */
const INITIAL_SQUARED_GRADIENT = 0.05;

export function predictLogistic(weights: Float32Array, { columns, values }: SparseRow): number {
  let logit = 0;
  for (let index = 0; index < columns.length; index++) logit += weights[columns[index]] * values[index];
  return 1 / (1 + Math.exp(-logit));
}

/** Logistic regression by AdaGrad, regularized by early stopping. Returns the mean weights of the later epochs. */
export function fitLogistic(examples: readonly LogisticExample[], columnCount: number): Float32Array {
  const [weights, meanWeights] = [new Float32Array(columnCount), new Float32Array(columnCount)];
  const squaredGradients = new Float32Array(columnCount).fill(INITIAL_SQUARED_GRADIENT);
  const random = createSeededRandom(1);
  for (let epoch = 0; epoch < EPOCH_COUNT; epoch++) {
    for (const { row, target, weight } of shuffleInPlace([...examples], random)) {
      const error = weight * (predictLogistic(weights, row) - target);
      const { columns, values } = row;
      for (let index = 0; index < columns.length; index++) {
        const gradient = error * values[index];
        weights[columns[index]] -=
          (LEARNING_RATE * gradient) / Math.sqrt((squaredGradients[columns[index]] += gradient * gradient));
      }
    }
    if (epoch >= EPOCH_COUNT / 2) addScaled(meanWeights, 0, weights, 0, columnCount, 2 / EPOCH_COUNT);
  }
  return meanWeights;
}
