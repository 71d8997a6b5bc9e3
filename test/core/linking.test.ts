import { describe, expect, it } from 'vitest';
import { fitRaschModel, getPosterior } from '../../src/core/irt/rasch.ts';
import { computeFailureProbability } from '../../src/core/irt/quadrature.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';

/**
 * Samples outcomes from the Rasch model. Each source gives the indices of its `models`, its `mean` latent
 * difficulty and its number of `questions`.
 */
function simulateOutcomes(
  abilities: number[],
  sources: { models: number[]; mean: number; questions: number }[],
) {
  const random = createSeededRandom(1);
  const sampleNormal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const [start, model, score, source]: number[][] = [[0], [], [], []];
  sources.forEach(({ models, mean, questions }, sourceIndex) => {
    for (let question = 0; question < questions; question++) {
      const latentDifficulty = mean + 2 * sampleNormal();
      model.push(...models);
      score.push(
        ...models.map((modelIndex) =>
          Number(random() > computeFailureProbability(abilities[modelIndex], latentDifficulty)),
        ),
      );
      start.push(model.length);
      source.push(sourceIndex);
    }
  });
  const outcomes = {
    models: abilities.map((_, index) => `model-${index}`),
    start: Int32Array.from(start),
    model: Int32Array.from(model),
    score: Float32Array.from(score),
  };
  return [outcomes, Int32Array.from(source)] as const;
}

const computeMean = (values: Float32Array) => values.reduce((a, b) => a + b) / values.length;

describe('linking panels with the Rasch model', () => {
  const abilities = [-2, -1, -0.5, 0, 0.5, 1, 2];
  const weakAndStrong = simulateOutcomes(abilities, [
    { models: [0, 1, 2, 3], mean: 0, questions: 4000 },
    { models: [3, 4, 5, 6], mean: 0, questions: 4000 },
  ]);

  it('puts 400 models on the scale through one fixed model', () => {
    const many = Array.from({ length: 400 }, (_, index) => index / 200);
    const fit = fitRaschModel(
      ...simulateOutcomes(many, [{ models: [...many.keys()], mean: 1, questions: 3000 }]),
      {
        fixedAbilities: many.map((ability, index) => (index === 200 ? ability : null)),
        panel: [0],
      },
    );
    expect(Math.abs(computeMean(Float32Array.from(fit.abilities)) - 1)).toBeLessThan(0.15);
  });

  it('recovers abilities through the one model that two panels share', () => {
    fitRaschModel(...weakAndStrong).abilities.forEach((ability, index) => {
      expect(Math.abs(ability - abilities[index])).toBeLessThan(0.2);
    });
  });

  it('gives equally hard sources the same difficulty, whoever answered them', () => {
    const { difficulty } = fitRaschModel(...weakAndStrong);
    expect(computeMean(difficulty.subarray(0, 4000))).toBeCloseTo(0.5, 1);
    expect(computeMean(difficulty.subarray(4000))).toBeCloseTo(0.5, 1);
  });

  it('estimates the ability of a new model, and leaves fixed abilities unchanged', () => {
    const linking = fitRaschModel(
      ...simulateOutcomes([1, 3, 2.5], [{ models: [0, 1, 2], mean: 2, questions: 3000 }]),
      {
        fixedAbilities: [1, 3, null],
        panel: abilities,
      },
    );
    expect([...linking.abilities.subarray(0, 2)]).toEqual([1, 3]);
    expect(Math.abs(linking.abilities[2] - 2.5)).toBeLessThan(0.2);
    expect(linking.isAnchored).toEqual([true, true, true]);
  });

  it('takes a model that shares nothing with the bank as average', () => {
    const linking = fitRaschModel(...simulateOutcomes([1, 3], [{ models: [1], mean: 0, questions: 200 }]), {
      fixedAbilities: [1, null],
      panel: abilities,
    });
    expect(linking.abilities[1]).toBe(0);
    expect(linking.isAnchored).toEqual([true, false]);
  });

  it('stays finite when every answer is right, and when a row has no outcome', () => {
    const sources = [
      { models: [0, 1], mean: -50, questions: 20 },
      { models: [], mean: 0, questions: 1 },
    ];
    const linking = fitRaschModel(...simulateOutcomes([0, 0], sources));
    expect(linking.difficulty[0]).toBeLessThan(0.05);
    expect(linking.difficulty[20]).toBeCloseTo(0.5);
    expect(getPosterior(linking, 3).reduce((a, b) => a + b)).toBeCloseTo(1);
  });
});
