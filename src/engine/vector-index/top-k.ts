/** Rows and their similarity to a query, sorted by descending similarity. */
export interface Hits {
  rows: number[];
  similarity: number[];
}

/** Keeps the `k` most similar of the offered rows, in a binary min-heap. */
export class TopK {
  /**
   * The lowest similarity in the heap. A row at or below it cannot enter, so hot loops test it before calling
   * `offer`.
   */
  threshold = -Infinity;
  readonly #similarity: Float32Array;
  readonly #rows: Int32Array;

  constructor(k: number) {
    this.#similarity = new Float32Array(k).fill(-Infinity);
    this.#rows = new Int32Array(k).fill(-1);
  }

  /** `value` must be greater than `threshold`. */
  offer(row: number, value: number): void {
    const similarity = this.#similarity;
    const rows = this.#rows;
    let index = 0;
    for (let child = 1; child < rows.length; child = 2 * index + 1) {
      if (child + 1 < rows.length && similarity[child + 1] < similarity[child]) child++;
      if (similarity[child] >= value) break;
      similarity[index] = similarity[child];
      rows[index] = rows[child];
      index = child;
    }
    similarity[index] = value;
    rows[index] = row;
    this.threshold = similarity[0];
  }

  getHits(): Hits {
    const similarity = this.#similarity;
    const rows = this.#rows;
    const order = Array.from(rows.keys())
      .filter((index) => rows[index] >= 0)
      .sort((a, b) => similarity[b] - similarity[a] || rows[a] - rows[b]);
    return { rows: order.map((index) => rows[index]), similarity: order.map((index) => similarity[index]) };
  }
}
