export const CALIBRATION_BIN_COUNT = 15;

export interface ReliabilityBin {
  /** From 0 to `CALIBRATION_BIN_COUNT` − 1. */
  bin: number;
  count: number;
  meanScore: number;
  meanTruth: number;
}

/** Index of the equal-width bin that contains `score`, which is in [0, 1]. */
export const getCalibrationBin = (score: number): number =>
  Math.min(CALIBRATION_BIN_COUNT - 1, Math.floor(score * CALIBRATION_BIN_COUNT));

/** The non-empty bins of a reliability diagram. `weights` are per-row frequency weights. */
export function computeReliabilityBins(
  scores: ArrayLike<number>,
  targets: ArrayLike<number>,
  weights?: ArrayLike<number>,
): ReliabilityBin[] {
  const counts = new Float64Array(CALIBRATION_BIN_COUNT);
  const scoreSums = new Float64Array(CALIBRATION_BIN_COUNT);
  const targetSums = new Float64Array(CALIBRATION_BIN_COUNT);
  for (let row = 0; row < scores.length; row++) {
    const weight = weights ? weights[row] : 1;
    const bin = getCalibrationBin(scores[row]);
    counts[bin] += weight;
    scoreSums[bin] += weight * scores[row];
    targetSums[bin] += weight * targets[row];
  }
  return Array.from(counts, (count, bin) => ({
    bin,
    count,
    meanScore: scoreSums[bin] / count,
    meanTruth: targetSums[bin] / count,
  })).filter(({ count }) => count > 0);
}

/** Expected calibration error (ECE): the mean of |`meanScore` − `meanTruth`| over `bins`, weighted by `count`. */
export function computeCalibrationError(bins: ReliabilityBin[]): number {
  const rowCount = bins.reduce((sum, { count }) => sum + count, 0);
  return bins.reduce((sum, bin) => sum + (bin.count / rowCount) * Math.abs(bin.meanScore - bin.meanTruth), 0);
}
