import type { Database } from '../storage/database.ts';
import { createMergeResolver } from './models.ts';
import { decodeRuns, readStoredModelNames } from './outcome-runs.ts';
import type { Partition } from './schema.ts';

export interface ModelOutcome {
  model: string;
  /** From 0 (wrong) to 1 (right). */
  score: number;
}

/** `row`: only the outcomes of the row's own source. `question`: also those of the rows that duplicate it. */
export type OutcomeScope = 'row' | 'question';

/** Scores closer than this are the same outcome; a spreadsheet rounds exported fractions. */
const SCORE_TOLERANCE = 1e-6;

export const isSameScore = (first: number, second: number): boolean =>
  Math.abs(first - second) < SCORE_TOLERANCE;

/** `modelIndex` is an index into `OutcomeReader.modelNames`. */
type OutcomeVisitor = (modelIndex: number, score: number, runCount: number) => void;
type StoredRow = [partition: Partition, runs: Buffer];

/**
 * Reads one outcome per question and model, with the user's merges applied to user rows. A source's runs are
 * averaged. Sources with the same mean count once, and different means are averaged, weighted by run count.
 */
export class OutcomeReader {
  /** Grows as models are encountered. */
  readonly modelNames: string[] = [];
  readonly #db: Database;
  readonly #select;
  readonly #resolveMerges: (name: string) => string;
  #storedNames = new Map<number, string>();
  readonly #indexByName = new Map<string, number>();
  readonly #indexById: Record<Partition, (number | undefined)[]> = { public: [], own: [] };
  // Accumulators by model index, all 0 between rows.
  readonly #scoreSums: number[] = [];
  readonly #runCounts: number[] = [];

  constructor(db: Database) {
    this.#db = db;
    this.#resolveMerges = createMergeResolver(db);
    const prepareSelect = (condition: string) =>
      db
        .prepare<{ id: number }, StoredRow>(
          `SELECT layer, runs FROM questions JOIN outcomes ON question = id WHERE ${condition}`,
        )
        .raw();
    this.#select = { row: prepareSelect('id = :id'), question: prepareSelect('id = :id OR same_as = :id') };
  }

  /**
   * Calls `visit` once for each model that has an outcome on the question `id`. `distinctCount` is the number of
   * different means among its sources.
   */
  visitOutcomes(
    id: number,
    scope: OutcomeScope,
    visit: (modelIndex: number, score: number, distinctCount: number) => void,
  ): void {
    const rows = this.#select[scope].all({ id });
    if (rows.length === 1) return this.#visitRow(rows[0], (modelIndex, score) => visit(modelIndex, score, 1));
    const meansByModel = new Map<number, { score: number; runCount: number }[]>();
    for (const row of rows) {
      this.#visitRow(row, (modelIndex, score, runCount) => {
        const means = meansByModel.get(modelIndex);
        const same = means?.find((mean) => isSameScore(mean.score, score));
        if (same) same.runCount = Math.max(same.runCount, runCount);
        else if (means) means.push({ score, runCount });
        else meansByModel.set(modelIndex, [{ score, runCount }]);
      });
    }
    for (const [modelIndex, means] of meansByModel) {
      const scoreSum = means.reduce((sum, { score, runCount }) => sum + score * runCount, 0);
      visit(modelIndex, scoreSum / means.reduce((sum, { runCount }) => sum + runCount, 0), means.length);
    }
  }

  /** Sorted by model name. */
  listOutcomes(id: number, scope: OutcomeScope): ModelOutcome[] {
    const outcomes: ModelOutcome[] = [];
    this.visitOutcomes(id, scope, (index, score) => outcomes.push({ model: this.modelNames[index], score }));
    return outcomes.sort((a, b) => (a.model < b.model ? -1 : 1));
  }

  #visitRow([partition, bytes]: StoredRow, visit: OutcomeVisitor): void {
    const runs = decodeRuns(bytes);
    const [indexById, scoreSums, runCounts] = [this.#indexById[partition], this.#scoreSums, this.#runCounts];
    const modelIndexes: number[] = [];
    for (let offset = 0; offset < runs.length; offset += 2) {
      const modelIndex = (indexById[runs[offset]] ??= this.#registerModel(runs[offset], partition));
      if (runCounts[modelIndex]++ === 0) modelIndexes.push(modelIndex);
      scoreSums[modelIndex] += runs[offset + 1];
    }
    for (const modelIndex of modelIndexes) {
      visit(modelIndex, scoreSums[modelIndex] / runCounts[modelIndex], runCounts[modelIndex]);
      scoreSums[modelIndex] = runCounts[modelIndex] = 0;
    }
  }

  #registerModel(modelId: number, partition: Partition): number {
    if (!this.#storedNames.has(modelId)) this.#storedNames = readStoredModelNames(this.#db);
    const storedName = this.#storedNames.get(modelId) ?? `model-${modelId}`;
    const name = partition === 'own' ? this.#resolveMerges(storedName) : storedName;
    let modelIndex = this.#indexByName.get(name);
    if (modelIndex === undefined) {
      modelIndex = this.modelNames.push(name) - 1;
      this.#indexByName.set(name, modelIndex);
      this.#scoreSums.push(0);
      this.#runCounts.push(0);
    }
    return modelIndex;
  }
}
