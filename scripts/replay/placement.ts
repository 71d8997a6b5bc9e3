import type { Corpus } from '../../src/core/datasets/corpus.ts';
import {
  computePassProbability,
  createItemSelector,
  estimateAbility,
  widenInterval,
} from '../../src/core/grading/placement.ts';
import { fitRaschModel } from '../../src/core/irt/rasch.ts';
import { computeQuantile } from '../../src/core/math/quantile.ts';
import { createSeededRandom, shuffleInPlace } from '../../src/core/math/random.ts';
import { computeMeanBy } from '../../src/core/math/records.ts';
import { buildOutcomeTable } from '../../src/engine/bank/corpus.ts';
import { PUBLIC_FIT } from '../../src/engine/bank/public-fit.ts';
import {
  addItemParameters,
  listPlacementQuestions,
} from '../../src/engine/features/measure/placement-pool.ts';
import { COVERAGE } from '../../src/engine/features/measure/schema.ts';
import type { Database } from '../../src/engine/storage/database.ts';

const QUESTION_COUNT = 60;
const REPEAT_COUNT = 5;
const MIN_ANSWERED_COUNT = 500;
const INFLATIONS = Array.from({ length: 41 }, (_, index) => 1 + index / 20);

const fitInflation = (trials: { requiredInflation: number }[]) =>
  computeQuantile(Float64Array.from(trials, ({ requiredInflation }) => requiredInflation).sort(), COVERAGE);

/**
 * Places each public model from its recorded outcomes, with item parameters fitted without them, and compares its
 * expected accuracy on the pool's other questions with its actual accuracy.
 */
export function replayPlacement(bank: Database, corpus: Corpus) {
  const { models, start, model, score } = corpus.outcomes;
  const abilities = new Map(PUBLIC_FIT.read(bank)?.models.map(({ name, ability }) => [name, ability]));
  const questions = listPlacementQuestions(bank, corpus);
  const random = createSeededRandom(1);
  const listOutcomes = (row: number) =>
    Array.from(model.subarray(start[row], start[row + 1]), (modelIndex, offset): [string, number] => [
      models[modelIndex],
      score[start[row] + offset],
    ]);

  const trials = models.flatMap((name, modelIndex) => {
    const answered = questions.flatMap((question) => {
      const offset = model.subarray(start[question.row], start[question.row + 1]).indexOf(modelIndex);
      return offset < 0 ? [] : [{ ...question, score: score[start[question.row] + offset] }];
    });
    if (answered.length < MIN_ANSWERED_COUNT) return [];
    const otherOutcomes = buildOutcomeTable(corpus.size, (row) =>
      listOutcomes(row).filter(([other]) => other !== name),
    );
    // The other models keep their abilities, which fixes the scale as it is fixed for a user's model.
    const fit = fitRaschModel(otherOutcomes, corpus.source, {
      fixedAbilities: otherOutcomes.models.map((other) => abilities.get(other) ?? null),
      panel: [0],
    });
    const pool = addItemParameters(answered, fit).map((item, index) => ({
      ...item,
      score: answered[index].score,
    }));
    return Array.from({ length: REPEAT_COUNT }, () => {
      const selectItem = createItemSelector(shuffleInPlace(pool, random));
      const asked = new Set<(typeof pool)[number]>();
      const estimate = () => estimateAbility([...asked], COVERAGE);
      while (asked.size < QUESTION_COUNT) asked.add(selectItem(estimate().ability, asked) ?? pool[0]);
      const rest = pool.filter((item) => !asked.has(item));
      const result = estimate();
      const computeAccuracy = (ability: number) =>
        computeMeanBy(rest, (item) => computePassProbability(ability, item));
      const actual = computeMeanBy(rest, (item) => item.score);
      const requiredInflation = INFLATIONS.find((factor) => {
        const { low, high } = widenInterval(result, factor);
        return computeAccuracy(low) <= actual && actual <= computeAccuracy(high);
      });
      const randomSample = shuffleInPlace([...pool], random).slice(0, QUESTION_COUNT);
      return {
        name,
        error: computeAccuracy(result.ability) - actual,
        requiredInflation: requiredInflation ?? Number.MAX_VALUE,
        randomError: computeMeanBy(randomSample, (item) => item.score) - actual,
      };
    });
  });
  return {
    models: trials.length / REPEAT_COUNT,
    meanAbsoluteError: computeMeanBy(trials, ({ error }) => Math.abs(error)),
    bias: computeMeanBy(trials, ({ error }) => error),
    intervalInflation: fitInflation(trials),
    // Each model's interval is widened by a factor fitted on the other models.
    coverage: computeMeanBy(
      trials,
      ({ name, requiredInflation }) =>
        requiredInflation <= fitInflation(trials.filter((other) => other.name !== name)),
    ),
    randomQuestionsError: computeMeanBy(trials, ({ randomError }) => Math.abs(randomError)),
  };
}
