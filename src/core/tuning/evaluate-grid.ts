import type { ScoringParameters } from '../scoring/parameters.ts';
import { OBJECTIVES, type ObjectiveName } from './objectives.ts';
import { groupIndicesByValue, SampleScorer, gatherScores } from './sample-scorer.ts';
import { gatherLabels, type Sample } from './sample.ts';

/** For each of `points`: `objective` on the whole `sample`, then on each of the first `domainCount` voted domains. */
export function evaluateGrid(
  sample: Sample,
  points: ScoringParameters[],
  objective: ObjectiveName,
  domainCount: number,
): (number | null)[][] {
  const { createEvaluator } = OBJECTIVES[objective];
  const scorer = new SampleScorer(sample);
  const evaluateAll = createEvaluator(sample.truth, 'approximate');
  const slices = (domainCount > 0 ? groupIndicesByValue(sample.domain, domainCount) : []).map((indices) => ({
    indices,
    evaluate: createEvaluator(gatherLabels(sample.truth, indices), 'approximate'),
  }));
  return Array.from(scorer.scoreEach(points), (scores) => [
    evaluateAll(scores)(),
    ...slices.map((slice) => slice.evaluate(gatherScores(scores, slice.indices))()),
  ]);
}
