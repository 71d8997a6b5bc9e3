import { createRowIndices } from '../datasets/folds.ts';
import { createSeededRandom, shuffleInPlace } from '../math/random.ts';
import { evaluateGrid } from '../tuning/evaluate-grid.ts';
import { gatherSample, type Sample } from '../tuning/sample.ts';
import { listFitCandidates } from './fit-candidates.ts';

const SCREENING_QUESTION_COUNT = 4000;

/** Each fit candidate's approximate AUROC on a fixed random subset of `sample`; 0.5 where it is undefined. */
export function screenCandidates(sample: Sample): number[] {
  const indices = shuffleInPlace(createRowIndices(sample.truth.difficulty.length), createSeededRandom(0))
    .slice(0, SCREENING_QUESTION_COUNT)
    .sort();
  return evaluateGrid(gatherSample(sample, indices), listFitCandidates(), 'auroc', 0).map(
    ([auroc]) => auroc ?? 0.5,
  );
}

/** The Pareto frontier of `points`, which are sorted best first by one criterion; `getUtility` is the other. */
export function findParetoFrontier<Point>(
  points: readonly Point[],
  getUtility: (point: Point) => number,
): Point[] {
  let bestUtility = -Infinity;
  return points.filter((point) => {
    const isDominated = getUtility(point) <= bestUtility;
    bestUtility = Math.max(bestUtility, getUtility(point));
    return !isDominated;
  });
}

/** At most `maxCount` evenly spaced `points`, including the first and the last. */
export function downsamplePoints<Point>(points: readonly Point[], maxCount: number): Point[] {
  if (points.length <= maxCount) return [...points];
  return Array.from(
    { length: maxCount },
    (_, index) => points[Math.round((index * (points.length - 1)) / (maxCount - 1))],
  );
}
