import { TogmalError } from '../../shared/errors.ts';
import { createRowIndices, splitFolds } from '../datasets/folds.ts';
import { createSeededRandom, shuffleInPlace } from '../math/random.ts';
import { computeMeanBy } from '../math/records.ts';
import { computePercentileInterval, runClusterBootstrap } from '../metrics/bootstrap.ts';
import { computeAdaptiveScore, summarizeNeighborhood, type Neighborhood } from '../scoring/adaptive.ts';
import { DEFAULT_PARAMETERS, type ScoringParameters } from '../scoring/parameters.ts';
import type { Settings } from '../scoring/preset.ts';
import type { Comparison } from '../tuning/search-result.ts';
import { isExpectationMet, type CaseScores } from './expectation.ts';
import { listFitCandidates } from './fit-candidates.ts';
import { FIT_OBJECTIVES, MIN_HELD_OUT_GROUPS, type FitObjectiveName, type SuiteFit } from './fit-result.ts';
import { groupCases, resolveCaseLinks } from './references.ts';
import { rescorePrompt, type PreparedPrompt } from './rescore.ts';
import type { CaseContent } from './suite.ts';

const FOLD_COUNT = 5;
const RESAMPLE_COUNT = 500;
const PERMUTATION_COUNT = 100;
/** A neighbor at least this similar is taken to be the case itself, stored in the bank. */
const DUPLICATE_SIMILARITY = 0.995;

export interface FitPlan {
  objective: FitObjectiveName;
  /** Overrides that stay as they are; only the shared parameters are fitted. */
  domains: Settings['domains'];
  seed: number;
  /** One value per candidate; the highest wins a tie. Without it, the candidate nearest to the defaults wins. */
  tieBreakers?: readonly number[];
}

const computeMean = (values: readonly number[]) => computeMeanBy(values, Number);

/** A measured case that is also in the bank would predict its own label, so its group's questions are not neighbors. */
function excludeGroupNeighbors(prepared: readonly PreparedPrompt[], group: Int32Array): PreparedPrompt[] {
  const idsByGroup = prepared.map(() => new Set<number>());
  prepared.forEach(({ nearest: { ids, similarity } }, index) =>
    ids.forEach((id, rank) => similarity[rank] >= DUPLICATE_SIMILARITY && idsByGroup[group[index]].add(id)),
  );
  return prepared.map((prompt, index) => {
    const { ids, similarity, difficulty } = prompt.nearest;
    const ranks = [...ids.keys()].filter((rank) => !idsByGroup[group[index]].has(ids[rank]));
    // As in the bank's search, a case without neighbors has one with similarity 0 and difficulty 0.
    const gather = (values: ArrayLike<number>) =>
      ranks.length > 0 ? ranks.map((rank) => values[rank]) : [0];
    return {
      ...prompt,
      nearest: { ids: gather(ids), similarity: gather(similarity), difficulty: gather(difficulty) },
    };
  });
}

/** The returned function scores every case with the shared `parameters`. It reuses the objects that it returns. */
function createCaseScorer(prepared: readonly PreparedPrompt[], domains: Settings['domains']) {
  const scores = prepared.map((prompt) => rescorePrompt(prompt, { parameters: DEFAULT_PARAMETERS, domains }));
  const neighborhoodsByK = new Map<number, Neighborhood[]>();
  return (parameters: ScoringParameters) => {
    const { k } = parameters;
    const neighborhoods =
      neighborhoodsByK.get(k) ?? prepared.map(({ nearest }) => summarizeNeighborhood(nearest, k));
    neighborhoodsByK.set(k, neighborhoods);
    for (let index = 0; index < scores.length; index++) {
      if (scores[index].isOverridden) continue;
      scores[index].baseline = neighborhoods[index].baseline;
      scores[index].adaptive = computeAdaptiveScore(neighborhoods[index], parameters);
    }
    return scores;
  };
}

/** Compares the means of two paired lists of per-case values, with a cluster bootstrap interval. */
function compareValues(values: number[], references: number[], group: Int32Array, seed: number): Comparison {
  const differences = runClusterBootstrap(group, { resamples: RESAMPLE_COUNT, seed }, (weights) => {
    let [sum, totalWeight] = [0, 0];
    for (let index = 0; index < values.length; index++) {
      sum += weights[index] * (values[index] - references[index]);
      totalWeight += weights[index];
    }
    return sum / totalWeight;
  });
  return {
    value: computeMean(values),
    reference: computeMean(references),
    interval: computePercentileInterval(differences),
  };
}

/** Candidate indices by descending `utilities`, then by descending `tieBreakers`, then in their own order. */
function rankCandidates(utilities: readonly number[], tieBreakers?: readonly number[]): number[] {
  return [...utilities.keys()].sort(
    (a, b) => utilities[b] - utilities[a] || (tieBreakers ? tieBreakers[b] - tieBreakers[a] : 0),
  );
}

/**
 * Grid search over `listFitCandidates()` on a suite, with grouped cross-validation of the selection. `values` has
 * the objective for each candidate, and `ranking` their indices, best first.
 */
export function fitSuite(
  cases: readonly CaseContent[],
  prepared: readonly PreparedPrompt[],
  { objective, domains, seed, tieBreakers }: FitPlan,
): { fit: Omit<SuiteFit, 'cost'>; values: number[]; ranking: number[] } {
  const { isLabeled, isHigherBetter } = FIT_OBJECTIVES[objective];
  const labeled = [...cases.keys()].filter((index) => isLabeled(cases[index]));
  if (labeled.length === 0) {
    throw new TogmalError(
      'invalid-input',
      objective === 'outcomes'
        ? 'No case has a measured failure rate. Add a "failure_rate" column, or measure the suite.'
        : 'No case has an expectation on the adaptive score or the baseline, or a measured failure rate, so there is nothing to fit.',
    );
  }
  const [links, groupByCase, candidates] = [resolveCaseLinks(cases), groupCases(cases), listFitCandidates()];
  const scoreCases = createCaseScorer(
    objective === 'outcomes' ? excludeGroupNeighbors(prepared, groupByCase) : prepared,
    domains,
  );
  const computeSquaredError = (index: number, score: number) =>
    (score - (cases[index].failureRate ?? NaN)) ** 2;

  /** The objective for each labeled case. */
  const evaluateCases = (scores: readonly CaseScores[]) =>
    labeled.map((index) => {
      const [{ expected }, { related }] = [cases[index], links[index]];
      return objective === 'expectations' && expected
        ? Number(
            isExpectationMet(expected, scores[index], related === undefined ? undefined : scores[related]),
          )
        : computeSquaredError(index, scores[index].adaptive);
    });

  const group = Int32Array.from(labeled, (index) => groupByCase[index]);
  const groupCount = new Set(group).size;
  const unstratified = {
    group,
    domain: new Int32Array(group.length),
    difficulty: new Float32Array(group.length),
  };
  const folds = splitFolds(unstratified, createRowIndices(group.length), FOLD_COUNT, seed);
  const sumsByCandidate = candidates.map((candidate) => {
    const caseValues = evaluateCases(scoreCases(candidate));
    return folds.map(({ test }) => {
      let sum = 0;
      for (const row of test) sum += caseValues[row];
      return sum;
    });
  });
  const sumFolds = (excludedFold?: number) =>
    sumsByCandidate.map((sums) =>
      sums.reduce((total, sum, fold) => (fold === excludedFold ? total : total + sum), 0),
    );
  const rankBySum = (sums: number[]) =>
    rankCandidates(isHigherBetter ? sums : sums.map((sum) => -sum), tieBreakers);

  function evaluateHeldOut(): SuiteFit['heldOut'] {
    const scoreByCase = new Map<number, CaseScores>();
    const meanRates = new Array<number>(labeled.length);
    folds.forEach(({ train, test }, fold) => {
      const scores = scoreCases(candidates[rankBySum(sumFolds(fold))[0]]);
      const meanRate = computeMean(Array.from(train, (row) => cases[labeled[row]].failureRate ?? NaN));
      for (const row of test) {
        meanRates[row] = meanRate;
        for (const index of [labeled[row], links[labeled[row]].related ?? labeled[row]])
          scoreByCase.set(index, { ...scores[index] });
      }
    });
    const evaluateAssignment = (scores: CaseScores[]) => {
      const assigned: CaseScores[] = [];
      [...scoreByCase.keys()].forEach((index, position) => (assigned[index] = scores[position]));
      return evaluateCases(assigned);
    };
    function computePermutationValues(): number[] {
      const random = createSeededRandom(seed);
      const permutations = Array.from({ length: PERMUTATION_COUNT }, () =>
        evaluateAssignment(shuffleInPlace([...scoreByCase.values()], random)),
      );
      return labeled.map((_, row) => computeMean(permutations.map((caseValues) => caseValues[row])));
    }
    const heldOutValues = evaluateAssignment([...scoreByCase.values()]);
    const chanceValues =
      objective === 'outcomes'
        ? labeled.map((index, row) => computeSquaredError(index, meanRates[row]))
        : computePermutationValues();
    return {
      value: computeMean(heldOutValues),
      againstDefaults: compareValues(
        heldOutValues,
        evaluateCases(scoreCases(DEFAULT_PARAMETERS)),
        group,
        seed,
      ),
      againstChance: compareValues(heldOutValues, chanceValues, group, seed),
    };
  }

  const sums = sumFolds();
  const [ranking, values] = [rankBySum(sums), sums.map((sum) => sum / labeled.length)];
  const defaultScores = scoreCases(DEFAULT_PARAMETERS);
  const fit = {
    objective,
    cases: labeled.length,
    groups: groupCount,
    fixedExpectations:
      objective === 'expectations' ? cases.filter(({ expected }) => expected).length - labeled.length : 0,
    overriddenCases: labeled.filter((index) => defaultScores[index].isOverridden).length,
    best: candidates[ranking[0]],
    fitted: values[ranking[0]],
    defaults: values[0],
    heldOut: groupCount < MIN_HELD_OUT_GROUPS ? null : evaluateHeldOut(),
  };
  return { fit, values, ranking };
}
