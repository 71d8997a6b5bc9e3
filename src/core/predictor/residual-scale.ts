import {
  splitEqualFrequencyBins,
  MIN_BIN_SIZE,
  computeAbsoluteResidual,
  type LabeledScore,
} from './residual-bins.ts';
import { predictEnsemble, type TreeEnsemble } from '../estimators/gradient-boosting.ts';

const MIN_RESIDUAL_SCALE = 0.2;

/**
 * The residual scale is the expected absolute error relative to the mean of the score's bin. `treeOutput` is
 * that ratio minus 1.
 */
export const toResidualScale = (treeOutput: number): number => Math.max(MIN_RESIDUAL_SCALE, 1 + treeOutput);

export const predictResidualScale = (
  { spreadTrees }: { spreadTrees: TreeEnsemble },
  metaFeatures: Float32Array,
): number => toResidualScale(predictEnsemble(spreadTrees, metaFeatures));

/** Regression targets of the residual-scale trees, parallel to `heldOut`. */
export function computeResidualScaleTargets(heldOut: LabeledScore[]): Float32Array {
  const targets = new Float32Array(heldOut.length);
  const errors = heldOut.map((sample, index) => ({
    index,
    score: sample.score,
    error: computeAbsoluteResidual(sample),
  }));
  for (const bin of splitEqualFrequencyBins(errors, MIN_BIN_SIZE)) {
    const meanError = bin.reduce((sum, { error }) => sum + error, 0) / bin.length;
    for (const { index, error } of bin) targets[index] = meanError > 0 ? error / meanError - 1 : 0;
  }
  return targets;
}
