import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DIMENSIONS } from '../../src/core/datasets/corpus.ts';
import { createRowIndices } from '../../src/core/datasets/folds.ts';
import { fitGradientBoosting, predictEnsemble } from '../../src/core/estimators/gradient-boosting.ts';
import { fitRidge, computeRidgeContributions } from '../../src/core/estimators/ridge.ts';
import { extractPromptFeatures, extractTextFeatures } from '../../src/core/features/features.ts';
import { fitScaling } from '../../src/core/features/scaling.ts';
import { tokenizePrompt } from '../../src/core/features/tokens.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { explainPrediction } from '../../src/core/predictor/explain.ts';
import { computeFamiliarity } from '../../src/core/predictor/familiarity.ts';
import {
  predictInterval,
  predictFailureProbabilities,
} from '../../src/core/predictor/prediction-interval.ts';
import { predictScore } from '../../src/core/predictor/predictor.ts';
import { fitRecalibration, recalibrateScore } from '../../src/core/predictor/recalibration.ts';
import { toResidualScale, computeResidualScaleTargets } from '../../src/core/predictor/residual-scale.ts';
import { encodeCbor, decodeCbor } from '../../src/engine/storage/bytes.ts';
import { fitPredictor } from '../../src/engine/training/fit-predictor.ts';
import { createSyntheticCorpus } from '../support/synthetic-corpus.ts';

const { corpus, linking, lists, sampleTopicVector } = await createSyntheticCorpus(600);
const fitted = await fitPredictor({ corpus, linking, ...lists }, () => undefined);
const predictor = decodeCbor(encodeCbor(fitted.predictor));
const computeMean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
const createUniformNeighbors = (similarity: number, difficulty = 0.4) => ({
  similarity: Array(100).fill(similarity),
  difficulty: Array(100).fill(difficulty),
});

describe('the ridge', () => {
  it('reaches the solution worked out by hand for two rows with orthogonal vectors', () => {
    // Empty texts leave only the embeddings. Each has norm 0.7 after weighting, so a target shrinks by 0.49 /
    // (0.49 + 2).
    const vectors = new Float32Array(2 * DIMENSIONS);
    vectors[0] = vectors[DIMENSIONS + 1] = 1;
    const features = {
      ...extractTextFeatures(['', ''].map((text) => tokenizePrompt(text))),
      vectors,
      vectorRow: createRowIndices(2),
    };
    const scaling = fitScaling(features, createRowIndices(2));
    const weights = fitRidge(features, scaling, createRowIndices(2), [1, -0.5], 2);
    expect(computeRidgeContributions(weights, scaling, features, 0).embedding).toBeCloseTo(0.49 / 2.49, 5);
    expect(computeRidgeContributions(weights, scaling, features, 1).embedding).toBeCloseTo(-0.245 / 2.49, 5);
  });

  it('shrinks twenty copies of one row as the closed form says', () => {
    const rows = createRowIndices(20);
    const text = extractTextFeatures(Array(20).fill(tokenizePrompt('one two two three')));
    const features = { ...text, vectors: sampleTopicVector(0), vectorRow: new Int32Array(20) };
    const scaling = fitScaling(features, rows);
    const { embedding, ngram } = computeRidgeContributions(
      fitRidge(features, scaling, rows, Array(20).fill(1), 40),
      scaling,
      features,
      0,
    );
    // The squared norms of the feature blocks: the embedding, the words, the stem's words (the same, with no
    // options) and the stem's forms.
    const squaredNorm = 0.49 + 1 + 0.49 + 0.16;
    expect(embedding + ngram).toBeCloseTo((20 * squaredNorm) / (20 * squaredNorm + 40), 2);
  });

  it('reads the same features whichever way options are labelled', () => {
    const [first, ...others] = [
      'Why?\nA. one\nB. two\nC. six',
      'Why? (a) one (b) two (c) six',
      'Why?\nA) one\nB) two\nC) six',
    ].map((prompt) => extractTextFeatures([tokenizePrompt(prompt)]));
    expect(others).toEqual([first, first]);
  });
});

describe('the corrections to the blend', () => {
  it('lets trees learn an interaction that no sum of the inputs can, and credits it to those inputs', () => {
    const random = createSeededRandom(1);
    const inputs = Float32Array.from({ length: 3 * 4000 }, random);
    const targets = Float32Array.from(
      createRowIndices(4000),
      (row) => Number(inputs[3 * row] > 0.5 !== inputs[3 * row + 1] > 0.5) - 0.5,
    );
    const trees = fitGradientBoosting(inputs, 3, createRowIndices(4000), targets, 1);
    const effects = new Float64Array(3);
    expect(predictEnsemble(trees, Float32Array.of(0.8, 0.2, 0.5), effects)).toBeCloseTo(0.5, 1);
    expect(predictEnsemble(trees, Float32Array.of(0.8, 0.8, 0.5))).toBeCloseTo(-0.5, 1);
    expect(effects[0] + effects[1]).toBeCloseTo(0.5, 1);
  });

  it('trains the residual scale trees on each absolute error divided by the mean absolute error', () => {
    const heldOut = [0.6, 0.2, 0.5, 0.9].map((difficulty) => ({ score: 0.5, difficulty }));
    // The errors are 0.1, 0.3, 0 and 0.4, whose mean is 0.2.
    expect([...computeResidualScaleTargets(heldOut)].map(toResidualScale)).toEqual(
      [0.5, 1.5, 0.2, 2].map((residualScale) => expect.closeTo(residualScale)),
    );
  });

  it('recalibrates scores to their held-out difficulty, unless there are too few', () => {
    const heldOut = Array.from({ length: 10_000 }, (_, index) => ({
      score: index / 10_000,
      difficulty: 0.2 + index / 20_000,
    }));
    expect(recalibrateScore(fitRecalibration(heldOut), 0.8)).toBeCloseTo(0.6, 4);
    expect(recalibrateScore(fitRecalibration(heldOut.slice(0, 300)), 0.8)).toBeCloseTo(0.8, 6);
  });
});

describe('a fitted predictor', () => {
  const scoreAndExplain = (prompt: string, vector: Float32Array, neighborDifficulty?: number) => {
    const features = extractPromptFeatures({ prompt, vector }, predictor);
    const result = predictScore(predictor, features, createUniformNeighbors(0.5, neighborDifficulty));
    return { ...result, ...explainPrediction(predictor, features, result) };
  };

  it('has learned from the embedding and the n-grams', () => {
    expect(
      scoreAndExplain('Which plain thing?', sampleTopicVector(11)).score -
        scoreAndExplain('Which plain thing?', sampleTopicVector(0)).score,
    ).toBeGreaterThan(0.15);
    const getMeanHeldOutScore = (word: string) =>
      computeMean([...fitted.heldOut.estimate].filter((_, row) => corpus.prompts[row].includes(word)));
    expect(getMeanHeldOutScore('tricky') - getMeanHeldOutScore('plain')).toBeGreaterThan(0.15);
  });

  it('explains a score by parts that add up to it, and names the word that raised it', () => {
    const { score, base, parts, words } = scoreAndExplain('Which tricky thing?', sampleTopicVector(11));
    expect(parts.reduce((sum, { effect }) => sum + effect, base)).toBeCloseTo(score, 6);
    expect(words[0].word).toContain('tricky');
    expect(words[0].effect).toBeGreaterThan(0);
    expect(words.map(({ word }) => word).join()).not.toContain('?');
  });

  it('attributes a change of one input to the part that reads it, starting from the mean difficulty', () => {
    const [easyVector, hardVector] = [sampleTopicVector(2), sampleTopicVector(11)];
    const reference = scoreAndExplain('Which plain thing?', easyVector);
    expect(reference.base).toBeCloseTo(computeMean([...corpus.difficulty]), 1);
    for (const [name, changed] of Object.entries({
      topic: scoreAndExplain('Which plain thing?', hardVector),
      wording: scoreAndExplain('Which tricky thing?', easyVector),
      neighbours: scoreAndExplain('Which plain thing?', easyVector, 0.9),
    })) {
      const scoreChange = changed.score - reference.score;
      expect(scoreChange, name).toBeGreaterThan(0.05);
      changed.parts.forEach((part, index) => {
        const share = (part.effect - reference.parts[index].effect) / scoreChange;
        expect(Math.abs(share - Number(part.name === name)), `${part.name} for ${name}`).toBeLessThan(0.25);
      });
    }
  });

  it('finds one held-out question in twenty unfamiliar, and a distant prompt more so than any', () => {
    expect(computeMean([...fitted.heldOut.familiarity].map((value) => Number(value < 0.05)))).toBeCloseTo(
      0.05,
      1,
    );
    const features = extractPromptFeatures(
      { prompt: 'Which plain thing?', vector: sampleTopicVector(0) },
      predictor,
    );
    const [far, close] = [0.1, 0.95].map((similarity) =>
      computeFamiliarity(
        predictor.familiarity,
        predictScore(predictor, features, createUniformNeighbors(similarity)),
      ),
    );
    expect([far, close]).toEqual([0, 1]);
  });

  it('widens the interval with the coverage', () => {
    const [interval50, interval95] = [0.5, 0.95].map((coverage) =>
      predictInterval(predictor, { score: 0.5, domain: 'low', coverage }),
    );
    expect(interval95.low).toBeLessThan(interval50.low);
    expect(interval95.high).toBeGreaterThan(interval50.high);
  });

  it.each([0.03, 0.4, 0.97])(
    'gives per-model failure probabilities that average to a score of %f, strongest first',
    (score) => {
      const probabilities = predictFailureProbabilities(predictor, { score, domain: 'no such domain' });
      expect(computeMean(probabilities.map(({ failChance }) => failChance))).toBeCloseTo(score, 3);
      expect([probabilities[0].name, probabilities[7].name]).toEqual(['h', 'a']);
      expect(probabilities[0].failChance).toBeLessThan(probabilities[7].failChance);
    },
  );

  it("is moved more by a strong model's failure than by a weak one's, and down by a pass", () => {
    const getPosteriorScore = (model: string, passed: boolean) =>
      predictInterval(predictor, { score: 0.4, domain: 'low', outcomes: [{ model, score: Number(passed) }] })
        .score;
    expect(getPosteriorScore('h', false)).toBeGreaterThan(getPosteriorScore('a', false));
    expect(getPosteriorScore('a', false)).toBeGreaterThan(0.4);
    expect(getPosteriorScore('a', true)).toBeLessThan(0.4);
  });

  it('narrows the interval as outcomes are observed, also those of a model outside the panel', () => {
    const request = { score: 0.5, domain: 'low', extraModels: [{ name: 'mine', ability: 0 }] };
    const observed = Array.from({ length: 10 }, (_, index) => ({ model: 'mine', score: index % 2 }));
    const [before, after] = [
      predictInterval(predictor, request),
      predictInterval(predictor, { ...request, outcomes: observed }),
    ];
    expect(after.high - after.low).toBeLessThan(0.7 * (before.high - before.low));
  });

  it('gives values from 0 to 1 for any text, neighbors and outcomes', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc
        .array(
          fc.constantFrom(
            '\nA.',
            '\nB.',
            '\nC.',
            ' ',
            '0',
            '9'.repeat(400),
            '1,2.3.4',
            'é',
            '\0',
            'x '.repeat(5000),
          ),
        )
        .map((parts) => parts.join('')),
    );
    const observed = fc.array(
      fc.record({ model: fc.constantFrom('a', 'h'), score: fc.constantFrom(0, 0.25, 1) }),
      {
        maxLength: 100,
        size: 'max',
      },
    );
    const property = fc.property(
      text,
      fc.array(fc.float({ min: -1, max: 1, noNaN: true })),
      observed,
      (prompt, similarity, observed) => {
        const features = extractPromptFeatures({ prompt, vector: sampleTopicVector(3) }, predictor);
        const result = predictScore(predictor, features, {
          similarity: similarity.sort((a, b) => b - a),
          difficulty: similarity.map(Math.abs),
        });
        const request = { score: result.score, domain: 'low', outcomes: observed };
        const probabilities = [
          ...Object.values(predictInterval(predictor, request)),
          ...predictFailureProbabilities(predictor, request).map(({ failChance }) => failChance),
          computeFamiliarity(predictor.familiarity, result),
        ];
        expect(probabilities.filter((probability) => !(probability >= 0 && probability <= 1))).toEqual([]);
        expect(
          [
            ...result.signals,
            ...explainPrediction(predictor, features, result).parts.map(({ effect }) => effect),
          ].every(Number.isFinite),
        ).toBe(true);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('can be fitted on a single stem', async () => {
    const singleStem = await createSyntheticCorpus(1);
    const { predictor } = await fitPredictor({ ...singleStem, ...singleStem.lists }, () => undefined);
    const { score } = predictScore(
      predictor,
      extractPromptFeatures({ prompt: 'Why?', vector: sampleTopicVector(0) }, predictor),
      createUniformNeighbors(0.3),
    );
    expect(Object.values(predictInterval(predictor, { score, domain: 'low' })).every(Number.isFinite)).toBe(
      true,
    );
  });
});
