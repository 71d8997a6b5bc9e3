import { describe, expect, it } from 'vitest';
import { createRowIndices, splitFolds } from '../../src/core/datasets/folds.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { computeAdaptiveScore, summarizeNeighborhood } from '../../src/core/scoring/adaptive.ts';
import { DEFAULT_PARAMETERS, PARAMETER_NAMES } from '../../src/core/scoring/parameters.ts';
import { evaluateGrid } from '../../src/core/tuning/evaluate-grid.ts';
import { GRIDS, gridSchema, listGridPoints, parseGridValues } from '../../src/core/tuning/grid.ts';
import { runNestedGridSearch, type SearchPlan } from '../../src/core/tuning/nested-search.ts';
import { OBJECTIVES, type ObjectiveName } from '../../src/core/tuning/objectives.ts';
import { SampleScorer } from '../../src/core/tuning/sample-scorer.ts';
import { buildTuningSample, type Population } from '../../src/core/tuning/sample.ts';
import {
  describeSearchFindings,
  computeParameterImportance,
  classifyComparison,
  buildTunedSettings,
} from '../../src/core/tuning/search-result.ts';

const QUESTION_COUNT = 900;

/**
 * Builds a population of rows on two circles, one per domain, in groups of two. A row's `remoteness` is
 * subtracted from all its similarities. `oodCount` out-of-distribution prompts follow the questions.
 */
function createTuningFixture(
  computeDifficulty: (remoteness: number, domain: number, noise: number) => number,
  { oodCount = 0, width = 64 } = {},
) {
  const random = createSeededRandom(7);
  const rows = createRowIndices(QUESTION_COUNT + oodCount);
  const domain = rows.map((row) => (row >> 1) % 2);
  const angle = Array.from(rows, random);
  const remoteness = Array.from(rows, (row) => (row < QUESTION_COUNT ? 0.4 * random() : 0.5));
  const difficulty = Float32Array.from(rows, (row) =>
    computeDifficulty(remoteness[row], domain[row], random()),
  );
  const computeSimilarity = (a: number, b: number) =>
    domain[a] === domain[b]
      ? 0.9 - remoteness[a] - 0.1 * Math.abs(Math.sin(Math.PI * (angle[a] - angle[b])))
      : 0;

  function searchNeighbors(queryRows: Int32Array, candidateRows: Int32Array, width: number) {
    const lists = Array.from(queryRows, (row) =>
      [...candidateRows]
        .filter((other) => other >> 1 !== row >> 1)
        .sort((a, b) => computeSimilarity(row, b) - computeSimilarity(row, a))
        .slice(0, width),
    );
    return {
      width,
      rows: Int32Array.from(lists.flat()),
      similarity: Float32Array.from(
        lists.flatMap((list, index) => list.map((other) => computeSimilarity(queryRows[index], other))),
      ),
    };
  }
  const population: Population = {
    questions: QUESTION_COUNT,
    difficulty,
    domain,
    domains: ['near', 'far'],
    group: rows.map((row) => row >> 1),
    source: new Int32Array(QUESTION_COUNT),
    mostFailed: new Uint8Array(QUESTION_COUNT),
    lists: searchNeighbors(rows, createRowIndices(QUESTION_COUNT), width),
  };
  const searchAgain = async (...input: Parameters<typeof searchNeighbors>) => searchNeighbors(...input);
  const runSearch = (plan: Partial<SearchPlan> = {}) => {
    const { objective = 'auroc' } = plan;
    const grid = { k: [3, 10], lowSimPenalty: [0, 2], lowAvgPenalty: [0] };
    return runNestedGridSearch(
      population,
      { objective, grid, byDomain: false, seed: 0, ...plan },
      {
        searchAgain,
        judgeGrid: async (sample, points, domains) => evaluateGrid(sample, points, objective, domains),
      },
    );
  };
  return { population, searchAgain, run: runSearch };
}

const getNoiseDifficulty = (_: number, __: number, value: number) => value;
const getDifficultyFromRemoteness = (remoteness: number) => (remoteness > 0.3 ? 0.9 : 0.1);

describe('the objectives', () => {
  const computeObjective = (
    name: ObjectiveName,
    difficulty: number[],
    baseline: number[],
    adaptive: number[],
    source = difficulty.map(() => 0),
  ) =>
    OBJECTIVES[name].createEvaluator(
      {
        difficulty: Float32Array.from(difficulty),
        source: Int32Array.from(source),
        mostFailed: Uint8Array.from(difficulty, (value) => Number(value > 0.5)),
      },
      'exact',
    )({ baseline: Float64Array.from(baseline), adaptive: Float64Array.from(adaptive) })();

  it('define caution as the fraction of OOD prompts raised minus the fraction of easy questions raised, excluding harder questions', () => {
    // Two easy questions, one raised; one hard question, raised; then four out-of-distribution prompts, three
    // raised.
    const adaptive = [0.35, 0.25, 0.6, 0.31, 0.6, 0.95, 0.3];
    expect(
      computeObjective(
        'caution',
        [0.1, 0.2, 0.8],
        adaptive.map(() => 0.2),
        adaptive,
      ),
    ).toBe(3 / 4 - 1 / 2);
  });

  it('exclude OOD prompts from the accuracy metrics', () => {
    const scores = [0.25, 0.5, 1];
    expect(computeObjective('auroc', [0, 1], scores, scores)).toBe(1);
    expect(computeObjective('brier', [0, 1], scores, scores)).toBe((0.25 ** 2 + 0.5 ** 2) / 2);
    expect(computeObjective('ece', [0, 1], scores, scores)).toBe((0.25 + 0.5) / 2);
  });

  it('count each source once, whatever its size', () => {
    const difficulty = Array.from({ length: 80 }, (_, row) => row % 2);
    const source = difficulty.map((_, row) => Number(row >= 20));
    const scores = difficulty.map((value, row) => (source[row] === 0 ? value : 0.5));
    expect(computeObjective('sources', difficulty, scores, scores, source)).toBe((1 + 0.5) / 2);
  });
});

describe('a grid', () => {
  it.each([
    ['lowSimPenalty', '0,1 0,2', [0.1, 0.2]],
    ['lowSimPenalty', '0,1, 0,25;1,', [0.1, 0.25, 1]],
    ['lowSimPenalty', '0,1 0.5', [0, 1, 0.5]],
    ['variancePenalty', '1,2,3', [1, 2, 3]],
    ['k', ' 5,25 ', [5, 25]],
  ] as const)('reads the values of %s typed as "%s"', (name, text, values) => {
    expect(parseGridValues(name, text)).toEqual(values);
  });

  it('has 324 different points by default', () => {
    expect(new Set(listGridPoints(GRIDS.standard).map((point) => JSON.stringify(point))).size).toBe(324);
  });

  it('is refused for a value out of range, or for too many points', () => {
    const values = Array.from({ length: 50 }, (_, index) => index / 50);
    expect(gridSchema.safeParse({ k: [0] }).error?.message).toContain('between 1 and 50');
    expect(
      gridSchema.safeParse({ lowSimPenalty: values, lowAvgPenalty: values, varianceCap: values }).error
        ?.message,
    ).toContain('20,000 points at most');
  });
});

it('scores a sample as each of its rows would be scored alone', async () => {
  const { population, searchAgain } = createTuningFixture(getNoiseDifficulty);
  const rows = createRowIndices(QUESTION_COUNT);
  const sample = await buildTuningSample(population, [{ train: rows, test: rows }], 10, searchAgain);
  const parametersByDomain = [DEFAULT_PARAMETERS, { ...DEFAULT_PARAMETERS, k: 9, lowSimPenalty: 1.5 }];
  const { lists, difficulty, domain } = population;
  const expectedScores = Array.from(rows, (row) => {
    const [start, end] = [row * lists.width, (row + 1) * lists.width];
    const nearest = {
      similarity: lists.similarity.slice(start, end),
      difficulty: Array.from(lists.rows.slice(start, end), (other) => difficulty[other]),
    };
    return computeAdaptiveScore(
      summarizeNeighborhood(nearest, parametersByDomain[domain[row]].k),
      parametersByDomain[domain[row]],
    );
  });
  expect([...new SampleScorer(sample).score(parametersByDomain, sample.domain).adaptive]).toEqual(
    expectedScores,
  );
});

it('evaluates a grid as if each point were scored independently, with an AUROC within 0.0005 of the exact one', async () => {
  const { population, searchAgain } = createTuningFixture(getNoiseDifficulty);
  const rows = createRowIndices(QUESTION_COUNT);
  const sample = await buildTuningSample(population, [{ train: rows, test: rows }], 10, searchAgain);
  sample.similarity.forEach((value, index) => (sample.similarity[index] = value * (1 - 0.08 * (index % 10))));
  const points = listGridPoints(
    Object.fromEntries(
      PARAMETER_NAMES.map((name) => [name, [DEFAULT_PARAMETERS[name], name === 'k' ? 10 : 0.01]]),
    ),
  );
  const scorer = new SampleScorer(sample);
  for (const [objective, digits] of [
    ['brier', 12],
    ['auroc', 3],
  ] as const) {
    const evaluateScores = OBJECTIVES[objective].createEvaluator(sample.truth, 'exact');
    const exact = points.map((point) => [
      expect.closeTo(evaluateScores(scorer.score([point], new Int32Array(QUESTION_COUNT)))() ?? NaN, digits),
    ]);
    expect(evaluateGrid(sample, points, objective, 0)).toEqual(exact);
  }
});

describe('the nested search', () => {
  it('finds a penalty that helps, and ranks it as the most important parameter', async () => {
    const result = await createTuningFixture(getDifficultyFromRemoteness).run();
    expect(result.best.lowSimPenalty).toBe(2);
    expect(classifyComparison('auroc', result.comparison)).toBe('better');
    expect(result.outer.auroc).toBe(result.comparison.value);
    expect(computeParameterImportance(result)[0].name).toBe('lowSimPenalty');
  });

  it('reports that a penalty should be zero', async () => {
    const result = await createTuningFixture((remoteness) => 1 - getDifficultyFromRemoteness(remoteness)).run(
      { objective: 'brier' },
    );
    expect(describeSearchFindings(result)[1]).toContain('turns off the low-similarity penalty');
    // The threshold of a disabled penalty has no effect, so a best value on the grid boundary is no reason to
    // widen the grid.
    const grid = { similarityThreshold: [0.6, 0.7], lowSimPenalty: [0, 2] };
    expect(
      describeSearchFindings({ ...result, grid, best: { ...result.best, similarityThreshold: 0.6 } }).join(),
    ).not.toContain('edge');
  });

  it('reports chance-level AUROC for random labels, however many points it tries', async () => {
    const result = await createTuningFixture(getNoiseDifficulty).run({ grid: GRIDS.standard });
    const { outer, comparison } = result;
    expect(Math.abs((outer.auroc ?? 0) - 0.5)).toBeLessThan(0.05);
    expect(classifyComparison('auroc', comparison)).toBe('unclear');
    expect(result.chance?.reference).toBe(0.5);
    // Beating the defaults does not count while the score is at chance level, also in a search without `chance`.
    for (const chance of [result.chance, undefined]) {
      const improved = {
        ...result,
        chance,
        comparison: { value: 0.448, reference: 0.393, interval: [0.01, 0.1] as [number, number] },
      };
      expect(describeSearchFindings(improved)[0]).toMatch(/no better than chance.*0\.448/);
    }
  });

  it.each(['brier', 'caution'] as const)(
    'chooses a fold’s point for %s without using the test rows of that fold',
    async (objective) => {
      const { population, run: runSearch } = createTuningFixture(getNoiseDifficulty, { oodCount: 200 });
      const before = await runSearch({ objective, grid: GRIDS.standard });
      const { lists, difficulty, group } = population;
      const isHard = (row: number) => difficulty[row] + difficulty[row ^ 1] > 1;
      const changes = Array.from(
        splitFolds(population, createRowIndices(group.length), 5, 0)[0].test,
        (row) => [row, isHard(row)] as const,
      );
      // Each group stays as hard or easy as it was, so the folds stay the same.
      for (const [row, wasHard] of changes) {
        difficulty[row] = wasHard ? 1 : 0;
        if (row >= QUESTION_COUNT) lists.similarity.fill(1, row * lists.width, (row + 1) * lists.width);
      }
      const after = await runSearch({ objective, grid: GRIDS.standard });
      expect(after.folds[0]).toMatchObject({ point: before.folds[0].point, inner: before.folds[0].inner });
      expect(after.folds[0].outer).not.toBe(before.folds[0].outer);
      expect(after.folds[1].inner).not.toBe(before.folds[1].inner);
    },
  );

  it('searches again where a stored neighbor list is too short, and so gives the same result', async () => {
    expect(await createTuningFixture(getNoiseDifficulty, { width: 14 }).run()).toEqual(
      await createTuningFixture(getNoiseDifficulty).run(),
    );
  });

  it('keeps a domain override only where it improves the objective', async () => {
    const { run: runSearch } = createTuningFixture((remoteness, domain, value) =>
      domain === 1 ? getDifficultyFromRemoteness(remoteness) : remoteness > 0.2 ? 0 : value,
    );
    const result = await runSearch({ objective: 'brier', byDomain: true });
    const { parameters, domains } = buildTunedSettings(result);
    expect(parameters.lowSimPenalty).toBe(0);
    expect(domains).toEqual({ far: expect.objectContaining({ lowSimPenalty: 2 }) });
  });

  it('puts a question in the domain that its neighbors vote for, not in its own', async () => {
    const { population, run: runSearch } = createTuningFixture(getNoiseDifficulty);
    for (let row = 0; row < QUESTION_COUNT; row += 40) population.domain[row] = 1;
    const { byDomain } = await runSearch({ byDomain: true });
    expect(byDomain?.domains.map(({ questions }) => questions)).toEqual([
      QUESTION_COUNT / 2,
      QUESTION_COUNT / 2,
    ]);
  });

  it('throws when the objective is not defined', async () => {
    await expect(createTuningFixture(() => 0.1).run()).rejects.toThrow(
      'AUROC is not defined on these questions',
    );
  });
});
