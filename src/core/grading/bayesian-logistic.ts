export const computeSigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** `probability` is clamped to [0.01, 0.99], so that the result is finite. */
export function computeLogit(probability: number): number {
  const clamped = Math.min(0.99, Math.max(0.01, probability));
  return Math.log(clamped / (1 - clamped));
}

export const predictDenseLogistic = (coefficients: readonly number[], features: readonly number[]): number =>
  computeSigmoid(features.reduce((sum, value, index) => sum + value * coefficients[index], 0));

export interface DenseExample {
  features: number[];
  /** From 0 to 1. */
  label: number;
}

/** An independent Gaussian prior for each coefficient. */
export type LogisticPrior = readonly { mean: number; sd: number }[];

/** Solves `matrix · x = vector` by Gauss-Jordan elimination, in place. `matrix` must be positive definite. */
function solveLinearSystem(matrix: number[][], vector: number[]): number[] {
  matrix.forEach((pivotRow, pivot) =>
    matrix.forEach((row, index) => {
      if (index === pivot) return;
      const factor = row[pivot] / pivotRow[pivot];
      pivotRow.forEach((value, column) => (row[column] -= factor * value));
      vector[index] -= factor * vector[pivot];
    }),
  );
  return vector.map((value, index) => value / matrix[index][index]);
}

/** Maximum a posteriori logistic regression, by Newton's method with steps of at most 1. */
export function fitBayesianLogistic(examples: readonly DenseExample[], prior: LogisticPrior): number[] {
  let coefficients = prior.map(({ mean }) => mean);
  for (let iteration = 0; iteration < 50; iteration++) {
    const gradient = prior.map(({ mean, sd }, index) => (mean - coefficients[index]) / sd ** 2);
    const hessian = prior.map(({ sd }, row) => prior.map((_, column) => Number(row === column) / sd ** 2));
    for (const { features, label } of examples) {
      const probability = predictDenseLogistic(coefficients, features);
      features.forEach((value, row) => {
        gradient[row] += (label - probability) * value;
        for (let column = 0; column < features.length; column++)
          hessian[row][column] += probability * (1 - probability) * value * features[column];
      });
    }
    const step = solveLinearSystem(hessian, gradient);
    const stepSize = Math.max(...step.map(Math.abs));
    coefficients = coefficients.map((value, index) => value + step[index] / Math.max(1, stepSize));
    if (stepSize < 1e-6) break;
  }
  return coefficients;
}
