import type { ModelScores } from './store/user-row.ts';

/** One row's scores as two parallel arrays, a fraction of a `Map`'s size. Rows with the same models share `models`. */
export class CompactScores implements ModelScores {
  readonly #models: readonly string[];
  readonly #scores: readonly number[];

  /** `models` must be distinct. Neither array is copied. */
  constructor(models: readonly string[], scores: readonly number[]) {
    this.#models = models;
    this.#scores = scores;
  }

  get size(): number {
    return this.#models.length;
  }

  get(model: string): number | undefined {
    return this.#scores[this.#models.indexOf(model)];
  }

  has(model: string): boolean {
    return this.#models.includes(model);
  }

  keys(): MapIterator<string> {
    return this.#models.values();
  }

  values(): MapIterator<number> {
    return this.#scores.values();
  }

  [Symbol.iterator](): MapIterator<[string, number]> {
    return this.#models.map((model, index): [string, number] => [model, this.#scores[index]]).values();
  }
}
