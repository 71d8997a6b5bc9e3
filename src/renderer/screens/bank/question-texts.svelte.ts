import { SvelteMap } from 'svelte/reactivity';
import type { Excerpt } from '../../../engine/features/explore/excerpts.ts';
import { callOperation } from '../../rpc/client.ts';

/** Cache of the catalog rows' excerpts, fetched on first access. */
export class QuestionTexts {
  readonly #ids: Int32Array;
  readonly #excerptsByRow = new SvelteMap<number, Excerpt | null>();
  #pendingRows: number[] = [];
  readonly #isRequested: Record<number, boolean> = {};

  constructor(ids: Int32Array) {
    this.#ids = ids;
  }

  /**
   * Returns undefined until the excerpt has loaded. Rows requested before the next microtask are batched into
   * one call.
   */
  getExcerpt(row: number): Excerpt | undefined {
    if (!this.#isRequested[row]) {
      this.#isRequested[row] = true;
      if (this.#pendingRows.push(row) === 1) queueMicrotask(() => void this.#fetchPendingRows());
    }
    return this.#excerptsByRow.get(row) ?? undefined;
  }

  async #fetchPendingRows(): Promise<void> {
    const rows = this.#pendingRows;
    this.#pendingRows = [];
    try {
      const excerpts = await callOperation('explore.excerpts', { ids: rows.map((row) => this.#ids[row]) });
      rows.forEach((row, index) => this.#excerptsByRow.set(row, excerpts[index]));
    } catch (error) {
      for (const row of rows) this.#isRequested[row] = false;
      throw error;
    }
  }
}
