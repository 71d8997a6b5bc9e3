import { computeMeanBy, groupBy } from '../../../core/math/records.ts';
import type { KnownOutcome, ObservedOutcome } from '../../../core/predictor/prediction-interval.ts';
import type { OutcomeCounts, OutcomeOrigin } from '../../../core/scoring/assessment.ts';
import { RECORDED_SOURCE, type PromptRow } from '../../bank/prompt-outcomes.ts';

/** Everything that has been observed for one prompt. */
export interface KnownOutcomes {
  /** One entry per model, averaged over `originsByModel`. */
  outcomes: KnownOutcome[];
  originsByModel: Map<string, OutcomeOrigin[]>;
  /** A stored difficulty that is already a posterior given `outcomes`. It replaces the text's estimate. */
  storedPrior: { score: number; outcomes: KnownOutcome[] } | null;
  /** An imported success rate over `count` unnamed models. */
  unnamedOutcomes: { count: number; score: number } | undefined;
  counts: OutcomeCounts | null;
}

/** Each model's mean score over `observed`: repeats of a model are reruns. */
export const averageObservedOutcomes = (observed: readonly ObservedOutcome[]): KnownOutcome[] =>
  Array.from(
    groupBy(observed, ({ model }) => model),
    ([model, runs]) => ({ model, score: computeMeanBy(runs, ({ passed }) => passed) }),
  );

function getOriginKind({ layer, source }: PromptRow): OutcomeOrigin['kind'] {
  if (layer === 'public') return 'public';
  return source.toLowerCase() === RECORDED_SOURCE ? 'saved' : 'imported';
}

/** Merges a prompt's stored `rows` with the `observed` outcomes, exactly as saving those would. */
export function mergeKnownOutcomes(rows: PromptRow[], observed: readonly ObservedOutcome[]): KnownOutcomes {
  const originsByModel = new Map<string, OutcomeOrigin[]>();
  for (const row of rows) {
    for (const { model, score } of row.outcomes) {
      const origin = { kind: getOriginKind(row), source: row.source, score };
      originsByModel.set(model, [...(originsByModel.get(model) ?? []), origin]);
    }
  }
  for (const { model, score } of averageObservedOutcomes(observed)) {
    const retained = originsByModel.get(model)?.filter(({ kind }) => kind !== 'saved') ?? [];
    originsByModel.set(model, [...retained, { kind: 'marked', source: null, score }]);
  }
  // Identical scores in two sources are one result that was imported twice.
  const outcomes = Array.from(originsByModel, ([model, origins]) => ({
    model,
    score: computeMeanBy([...new Set(origins.map(({ score }) => score))], (score) => score),
  }));

  const publicRow = rows.find(({ layer }) => layer === 'public');
  const rateRow = publicRow
    ? undefined
    : rows.find((row) => row.outcomes.length === 0 && row.modelsTested !== 0);
  if (rateRow?.modelsTested === null) {
    const failureRate = 1 - rateRow.successRate;
    return {
      outcomes,
      originsByModel,
      storedPrior: { score: failureRate, outcomes: [] },
      unnamedOutcomes: undefined,
      counts: { tested: null, failed: null, failureRate },
    };
  }
  const unnamedOutcomes = rateRow && { count: rateRow.modelsTested, score: rateRow.successRate };
  return {
    outcomes,
    originsByModel,
    storedPrior: publicRow ? { score: publicRow.difficulty, outcomes: publicRow.outcomes } : null,
    unnamedOutcomes,
    counts: countOutcomes(outcomes, unnamedOutcomes),
  };
}

/** `known.unnamedOutcomes`, together with the outcomes of models that are not in `ratedModels` and so have no ability. */
export function poolUnratedOutcomes(
  { outcomes, unnamedOutcomes }: KnownOutcomes,
  ratedModels: readonly { name: string }[],
): KnownOutcomes['unnamedOutcomes'] {
  const unrated = outcomes.filter(({ model }) => !ratedModels.some(({ name }) => name === model));
  if (unrated.length === 0) return unnamedOutcomes;
  const { count = 0, score = 0 } = unnamedOutcomes ?? {};
  const passCount = unrated.reduce((sum, outcome) => sum + outcome.score, count * score);
  return { count: count + unrated.length, score: passCount / (count + unrated.length) };
}

function countOutcomes(outcomes: KnownOutcome[], unnamed = { count: 0, score: 0 }): OutcomeCounts | null {
  const tested = outcomes.length + unnamed.count;
  const failed = outcomes.reduce((sum, { score }) => sum + 1 - score, unnamed.count * (1 - unnamed.score));
  return tested === 0 ? null : { tested, failed, failureRate: failed / tested };
}
