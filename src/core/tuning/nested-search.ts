import { TogmalError } from '../../shared/errors.ts';
import { createRowIndices, splitFolds } from '../datasets/folds.ts';
import { runClusterBootstrap, computePercentileInterval } from '../metrics/bootstrap.ts';
import { DOMAIN_VOTER_COUNT } from '../scoring/domain-vote.ts';
import { DEFAULT_PARAMETERS, type ScoringParameters } from '../scoring/parameters.ts';
import { computeBankMetrics, TUNING_METRIC_NAMES, type TuningMetrics } from './bank-metrics.ts';
import { listGridPoints, getGridValues, type Grid } from './grid.ts';
import {
  findBestIndex,
  averageMetrics,
  computeNullableMean,
  OBJECTIVES,
  type ObjectiveName,
} from './objectives.ts';
import { groupIndicesByValue, SampleScorer, gatherScores, type SampleScores } from './sample-scorer.ts';
import {
  buildTuningSample,
  gatherLabels,
  type Population,
  type Sample,
  type NeighborSearch,
} from './sample.ts';
import {
  computeDifference,
  classifyComparison,
  type Comparison,
  type DomainResult,
  type SearchResult,
  getChanceObjective,
} from './search-result.ts';

export const OUTER_FOLD_COUNT = 5;
export const INNER_FOLD_COUNT = 3;
const RESAMPLE_COUNT = 200;
/** With fewer questions, the bootstrap interval is too imprecise to decide whether to keep a domain's override. */
export const MIN_DOMAIN_QUESTIONS = 100;

export interface SearchPlan {
  objective: ObjectiveName;
  grid: Grid;
  byDomain: boolean;
  seed: number;
}

export interface SearchDependencies {
  searchAgain: NeighborSearch;
  /** Equivalent to `evaluateGrid` for the plan's objective; may run on multiple threads. */
  judgeGrid(sample: Sample, points: ScoringParameters[], domainCount: number): Promise<(number | null)[][]>;
}

/**
 * Grid search with nested cross-validation: inner folds select a point and outer folds evaluate it. During
 * selection, the outer fold's test rows are neither scored nor used as neighbors. OOD prompts are split the same
 * way.
 */
export async function runNestedGridSearch(
  population: Population,
  plan: SearchPlan,
  dependencies: SearchDependencies,
): Promise<SearchResult> {
  const { objective, grid, seed } = plan;
  const points = listGridPoints(grid);
  const neighborCount = Math.max(DOMAIN_VOTER_COUNT, DEFAULT_PARAMETERS.k, ...getGridValues(grid, 'k'));
  const domainCount = plan.byDomain ? population.domains.length : 0;
  const folds = splitFolds(population, createRowIndices(population.group.length), OUTER_FOLD_COUNT, seed);

  // Build each sample while the previous one is evaluated; more concurrency would only use more memory.
  const tables: (number | null)[][][] = [];
  const buildFoldSample = (fold: number) =>
    buildTuningSample(
      population,
      fold < folds.length ? splitFolds(population, folds[fold].train, INNER_FOLD_COUNT, seed + 1) : folds,
      neighborCount,
      dependencies.searchAgain,
    );
  let sample = await buildFoldSample(0);
  for (let fold = 0; fold < folds.length; fold++) {
    [tables[fold], sample] = await Promise.all([
      dependencies.judgeGrid(sample, points, domainCount),
      buildFoldSample(fold + 1),
    ]);
  }
  // The last sample is that of the outer folds, and contains every row.
  const scorer = new SampleScorer(sample);
  const foldByRow = new Int32Array(sample.rows.length);
  folds.forEach(({ test }, fold) => test.forEach((row) => (foldByRow[row] = fold)));

  /** Column 0 is for all rows, and column d + 1 for domain d. */
  const selectBestPoints = (column: number) => {
    const inner = points.map((_, point) => computeNullableMean(tables.map((table) => table[point][column])));
    return {
      inner,
      best: findBestIndex(objective, inner),
      bestByFold: tables.map((table) =>
        findBestIndex(
          objective,
          table.map((row) => row[column]),
        ),
      ),
    };
  };
  const { inner, best, bestByFold } = selectBestPoints(0);
  const selectedPoints = bestByFold.filter((point) => point !== null);
  if (best === null || selectedPoints.length < folds.length) {
    throw new TogmalError(
      'invalid-input',
      `${OBJECTIVES[objective].label} is not defined on these questions: too few are hard, or too few easy. Choose another objective.`,
    );
  }
  const tuned = scorer.score(
    selectedPoints.map((point) => points[point]),
    foldByRow,
  );
  const [defaults] = scorer.scoreEach([DEFAULT_PARAMETERS]);

  const createSubsetMetric = (scores: SampleScores, indices: Int32Array, metricName = objective) =>
    OBJECTIVES[metricName].createEvaluator(
      gatherLabels(sample.truth, indices),
      'exact',
    )(gatherScores(scores, indices));

  // Metrics are averaged over folds, not pooled, because scores from different selected points are not on the same
  // scale.
  function computeMeanFoldMetrics(scores: SampleScores): TuningMetrics {
    const foldMetrics = folds.map(({ test }) =>
      computeBankMetrics(gatherLabels(sample.truth, test), gatherScores(scores, test)),
    );
    return Object.fromEntries(
      TUNING_METRIC_NAMES.map((name) => [
        name,
        computeNullableMean(foldMetrics.map((metrics) => metrics[name])),
      ]),
    ) as TuningMetrics;
  }

  function compareScores(
    scores: SampleScores,
    reference: SampleScores,
    rows: Int32Array,
    metricName = objective,
  ): Comparison {
    const indicesByFold = groupIndicesByValue(
      rows.map((row) => foldByRow[row]),
      folds.length,
    );
    const [computeMetric, computeReferenceMetric] = [scores, reference].map((candidateScores) =>
      averageMetrics(
        indicesByFold.map((indices) => ({
          indices,
          computeMetric: createSubsetMetric(
            candidateScores,
            indices.map((index) => rows[index]),
            metricName,
          ),
        })),
      ),
    );
    const differences = runClusterBootstrap(
      rows.map((row) => population.group[row]),
      { resamples: RESAMPLE_COUNT, seed },
      (weights) =>
        computeDifference({ value: computeMetric(weights), reference: computeReferenceMetric(weights) }),
    );
    return {
      value: computeMetric(),
      reference: computeReferenceMetric(),
      interval: computePercentileInterval(differences),
    };
  }

  function compareDomains(): SearchResult['byDomain'] {
    const slices = groupIndicesByValue(sample.domain, domainCount).map((indices, domain) => {
      const questionCount = indices.filter((row) => row < population.questions).length;
      return {
        indices,
        questions: questionCount,
        ...selectBestPoints(questionCount < MIN_DOMAIN_QUESTIONS ? 0 : domain + 1),
      };
    });
    const domainScores = scorer.score(
      slices.flatMap((slice) => slice.bestByFold.map((point, fold) => points[point ?? selectedPoints[fold]])),
      sample.domain.map((domain, row) => domain * folds.length + foldByRow[row]),
    );
    const results = slices.flatMap(({ indices, questions: questionCount, best }, domain): DomainResult[] => {
      if (questionCount < MIN_DOMAIN_QUESTIONS || best === null) return [];
      const comparison = compareScores(domainScores, tuned, indices);
      const isKept = classifyComparison(objective, comparison) === 'better';
      return [
        {
          domain: population.domains[domain],
          questions: questionCount,
          best: points[best],
          ...comparison,
          isKept,
        },
      ];
    });
    return {
      domains: results.sort((a, b) => b.questions - a.questions),
      together: compareScores(domainScores, tuned, sample.rows),
    };
  }

  const { difficulty } = sample.truth;
  const constant = new Float64Array(sample.rows.length).fill(
    difficulty.reduce((sum, value) => sum + value) / difficulty.length,
  );

  return {
    objective,
    grid,
    seed,
    questions: population.questions,
    outsidePrompts: sample.rows.length - population.questions,
    best: points[best],
    outer: computeMeanFoldMetrics(tuned),
    defaults: computeMeanFoldMetrics(defaults),
    comparison: compareScores(tuned, defaults, sample.rows),
    chance: compareScores(
      tuned,
      { baseline: constant, adaptive: constant },
      sample.rows,
      getChanceObjective(objective),
    ),
    folds: selectedPoints.map((point, fold) => ({
      point,
      inner: tables[fold][point][0],
      outer: createSubsetMetric(tuned, folds[fold].test)(),
      defaults: createSubsetMetric(defaults, folds[fold].test)(),
    })),
    byDomain: plan.byDomain ? compareDomains() : null,
    inner,
  };
}
