import { canonicalizeModelName } from '../../../bank/model-names.ts';
import { createMergeResolver, readKnownModelNames } from '../../../bank/models.ts';
import { isSameScore } from '../../../bank/outcome-reader.ts';
import {
  prepareRunsPacking,
  prepareRunsLookup,
  prepareRunsUpdate,
  readStoredModelNames,
} from '../../../bank/outcome-runs.ts';
import type { Database } from '../../../storage/database.ts';
import type { UserRow } from './user-row.ts';

type Run = readonly [storedName: string, score: number];

interface OutcomeUpdate {
  newCount: number;
  changedCount: number;
  unchangedCount: number;
  /** True if the row has an outcome after the update. */
  hasOutcomes: boolean;
  /** All runs of the row after the update. */
  listRuns(): Run[];
}

const computeMeanScore = (runs: Run[]) => runs.reduce((sum, [, score]) => sum + score, 0) / runs.length;

/** True if `incoming` repeats `stored`: name by name, or as their mean, which is what an export holds. */
function isSameOutcome(stored: Run[], incoming: Run[]): boolean {
  if (incoming.length === 1) return isSameScore(computeMeanScore(stored), incoming[0][1]);
  return (
    stored.every(([name]) => incoming.some(([incomingName]) => incomingName === name)) &&
    incoming.every(([name, score]) =>
      isSameScore(computeMeanScore(stored.filter(([storedName]) => storedName === name)), score),
    )
  );
}

/** Maps each model name in `rows` to its stored name. Two names of one import are never stored as one model. */
function mapStoredNames(db: Database, rows: UserRow[]): Map<string, string> {
  const names = new Set<string>();
  for (const { outcomes } of rows) for (const name of outcomes?.keys() ?? []) names.add(name);
  const knownNames = readKnownModelNames(db);
  const nameCounts = new Map<string, number>();
  for (const canonicalName of [...names].map(canonicalizeModelName))
    nameCounts.set(canonicalName, (nameCounts.get(canonicalName) ?? 0) + 1);
  return new Map(
    [...names].map((name) => {
      const canonicalName = canonicalizeModelName(name);
      return [name, knownNames.has(name) || nameCounts.get(canonicalName) !== 1 ? name : canonicalName];
    }),
  );
}

/** Maps each model name in `rows` to the name under which the bank would report it. */
export function mapReportedNames(db: Database, rows: UserRow[]): Map<string, string> {
  const resolveMerges = createMergeResolver(db);
  return new Map(
    [...mapStoredNames(db, rows)].map(([name, storedName]) => [name, resolveMerges(storedName)]),
  );
}

/**
 * Applies the outcomes of imported rows to stored rows. Merged models are compared and replaced as one model,
 * but stored under their own names, so that a merge can be undone.
 */
export class OutcomeUpdater {
  /** The models of the import, with merges applied. */
  readonly modelNames: string[];
  readonly #rerun: boolean;
  readonly #storedNames: Map<string, string>;
  readonly #namesById: Map<number, string>;
  readonly #resolveMerges;
  readonly #readRuns;
  readonly #packRuns;
  readonly #updateRuns;

  constructor(db: Database, rows: UserRow[], rerun: boolean) {
    this.#rerun = rerun;
    this.#storedNames = mapStoredNames(db, rows);
    this.#namesById = readStoredModelNames(db);
    this.#resolveMerges = createMergeResolver(db);
    this.#readRuns = prepareRunsLookup(db);
    this.#packRuns = prepareRunsPacking(db);
    this.#updateRuns = prepareRunsUpdate(db);
    this.modelNames = [...new Set([...this.#storedNames.values()].map(this.#resolveMerges))];
  }

  /** Writes nothing. `questionId` is undefined if the source has no row for the question. */
  computeUpdate(questionId: number | undefined, { outcomes }: UserRow): OutcomeUpdate {
    const packedRuns = questionId === undefined ? [] : this.#readRuns(questionId);
    const listIncomingRuns = () => {
      const runs: Run[] = [];
      for (const [name, score] of outcomes ?? []) runs.push([this.#storedNames.get(name) ?? name, score]);
      return runs;
    };
    const counts = { newCount: 0, changedCount: 0, unchangedCount: 0 };
    // Fast path for a first import: with no stored run and no merge within the import, every outcome is new.
    if (packedRuns.length === 0 && this.modelNames.length === this.#storedNames.size) {
      const newCount = outcomes?.size ?? 0;
      return { ...counts, newCount, hasOutcomes: newCount > 0, listRuns: listIncomingRuns };
    }

    const storedRuns: Run[] = [];
    for (let offset = 0; offset < packedRuns.length; offset += 2)
      storedRuns.push([this.#namesById.get(packedRuns[offset]) ?? '', packedRuns[offset + 1]]);
    const runsByModel = this.#groupByModel(storedRuns);
    for (const [model, incoming] of this.#groupByModel(listIncomingRuns())) {
      const stored = runsByModel.get(model);
      const isUnchanged = stored !== undefined && isSameOutcome(stored, incoming);
      counts[isUnchanged ? 'unchangedCount' : stored ? 'changedCount' : 'newCount']++;
      if (stored && this.#rerun) stored.push(...incoming);
      else if (!isUnchanged) runsByModel.set(model, incoming);
    }
    return { ...counts, hasOutcomes: runsByModel.size > 0, listRuns: () => [...runsByModel.values()].flat() };
  }

  /** Must be called inside a transaction, once per row. Returns true if the row has an outcome afterwards. */
  writeOutcomes(questionId: number, row: UserRow): boolean {
    const runs = this.computeUpdate(questionId, row).listRuns();
    this.#updateRuns(questionId, this.#packRuns(runs));
    return runs.length > 0;
  }

  #groupByModel(runs: Run[]): Map<string, Run[]> {
    const groups = new Map<string, Run[]>();
    for (const run of runs) {
      const model = this.#resolveMerges(run[0]);
      if (!groups.get(model)?.push(run)) groups.set(model, [run]);
    }
    return groups;
  }
}
