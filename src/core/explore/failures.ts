import type { Catalog } from './catalog.ts';

/** One model's failure statistics on a set of questions. The rates are NaN when `answered` is 0. */
export interface FailureRecord {
  answered: number;
  /** Mean of 1 − score, so a partial outcome counts fractionally. */
  failureRate: number;
  /** The same rate for the other models on these questions; null unless every question has another model's outcome. */
  othersRate: number | null;
}

export interface ModelFailures {
  overall: FailureRecord;
  /** In the order of `Catalog.domains`. */
  byDomain: FailureRecord[];
}

/** A failure rate from fewer answers than this is unreliable. */
export const MIN_RELIABLE_ANSWERS = 10;

/** Observed failure rates on `rows`, keyed by model name. Models with no outcome on `rows` are omitted. */
export function computeFailuresByDomain(catalog: Catalog, rows: Int32Array): Map<string, ModelFailures> {
  const { outcomes, domains, domain } = catalog;
  const { models, start, model, score } = outcomes;
  const createAccumulator = () => new Float64Array(models.length * domains.length);
  const [answered, failed, comparable, othersFailed] = [
    createAccumulator(),
    createAccumulator(),
    createAccumulator(),
    createAccumulator(),
  ];
  for (const row of rows) {
    const otherModelCount = start[row + 1] - start[row] - 1;
    let failureSum = 0;
    for (let index = start[row]; index < start[row + 1]; index++) failureSum += 1 - score[index];
    for (let index = start[row]; index < start[row + 1]; index++) {
      const cell = model[index] * domains.length + domain[row];
      answered[cell]++;
      failed[cell] += 1 - score[index];
      if (otherModelCount === 0) continue;
      comparable[cell]++;
      othersFailed[cell] += (failureSum - (1 - score[index])) / otherModelCount;
    }
  }
  const buildFailureRecord = (firstCell: number, cellCount: number): FailureRecord => {
    const sumCells = (values: Float64Array) =>
      values.subarray(firstCell, firstCell + cellCount).reduce((a, b) => a + b, 0);
    const count = sumCells(answered);
    const othersRate = sumCells(comparable) === count ? sumCells(othersFailed) / count : null;
    return { answered: count, failureRate: sumCells(failed) / count, othersRate };
  };
  const records = new Map<string, ModelFailures>();
  models.forEach((name, index) => {
    const firstCell = index * domains.length;
    const overall = buildFailureRecord(firstCell, domains.length);
    const byDomain = domains.map((_, offset) => buildFailureRecord(firstCell + offset, 1));
    if (overall.answered > 0) records.set(name, { overall, byDomain });
  });
  return records;
}

/**
 * The domains that a model answered, by descending failure rate. Those with fewer than `MIN_RELIABLE_ANSWERS`
 * answers sort last.
 */
export function rankWeakestDomains(
  domains: string[],
  { byDomain }: ModelFailures,
): (FailureRecord & { domain: string })[] {
  const hasFewAnswers = ({ answered }: FailureRecord) => Number(answered < MIN_RELIABLE_ANSWERS);
  return byDomain
    .map((record, index) => ({ domain: domains[index], ...record }))
    .filter(({ answered }) => answered > 0)
    .sort((a, b) => hasFewAnswers(a) - hasFewAnswers(b) || b.failureRate - a.failureRate);
}
