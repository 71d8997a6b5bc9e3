import { isFailure, type Catalog } from './catalog.ts';
import { selectRows, sortRowsByKey } from './filter.ts';

export interface MissedQuestions {
  /** In descending order of the summed strength of the models counted in `misses`. */
  rows: Int32Array;
  /** For each catalog row, the number of failing models that are stronger than every passing model. */
  misses: Uint16Array;
}

/**
 * Selects the `rows` that were failed by all of the `minMissCount` strongest models that answered them. Models
 * are ranked per question, because the strongest models in the bank have outcomes on only a few sources.
 */
export function findMissedByStrongest(
  { outcomes, ids }: Catalog,
  rows: Int32Array,
  abilities: readonly { name: string; ability: number }[],
  minMissCount: number,
): MissedQuestions {
  const { models, start, model, score } = outcomes;
  /** Each model's probability of a correct answer at latent difficulty 0. */
  const strength = models.map(
    (name) => 1 / (1 + Math.exp(-(abilities.find((candidate) => candidate.name === name)?.ability ?? 0))),
  );
  const misses = new Uint16Array(ids.length);
  const weight = new Float32Array(ids.length);
  const missed = selectRows(rows, (row) => {
    let maxPassingStrength = 0;
    for (let index = start[row]; index < start[row + 1]; index++) {
      if (!isFailure(score[index])) maxPassingStrength = Math.max(maxPassingStrength, strength[model[index]]);
    }
    for (let index = start[row]; index < start[row + 1]; index++) {
      if (strength[model[index]] <= maxPassingStrength) continue;
      misses[row]++;
      weight[row] += strength[model[index]];
    }
    return misses[row] >= minMissCount;
  });
  return { rows: sortRowsByKey(missed, (row) => weight[row] / models.length, true), misses };
}
