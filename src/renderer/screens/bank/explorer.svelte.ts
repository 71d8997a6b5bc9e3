import { SvelteMap } from 'svelte/reactivity';
import {
  createRowLookup,
  getModelScores,
  countOutcomes,
  type Catalog,
} from '../../../core/explore/catalog.ts';
import { filterRows, selectRows, sortRowsByKey, type Filter } from '../../../core/explore/filter.ts';
import { isInRegion, type Region } from '../../../core/explore/placement.ts';
import type { OperationOutput } from '../../../engine/api/operations.ts';
import { formatModelName } from '../../../shared/model-label.ts';
import type { Sort } from '../../components/table.ts';
import { callOperation } from '../../rpc/client.ts';
import type { LatestTask } from '../../state/latest-task.svelte.ts';
import { navigation } from '../../state/navigation.svelte.ts';
import { createQuery } from '../../state/query.svelte.ts';
import { status, type BankInfo } from '../../state/status.svelte.ts';
import { QuestionTexts } from './question-texts.svelte.ts';

const EMPTY_CATALOG: Catalog = {
  revision: '',
  ids: new Int32Array(),
  questions: new Int32Array(),
  difficulty: new Float32Array(),
  sources: [],
  source: new Int32Array(),
  domains: [],
  domain: new Int32Array(),
  kind: new Int8Array(),
  repeats: [],
  outcomes: { models: [], start: new Int32Array(1), model: new Int32Array(), score: new Float32Array() },
};

/** State shared by the Bank screen's views: the catalog, and its search, filter, sort and selection. */
export class Explorer {
  filter: Filter = $state({});
  search: { text: string; by: 'words' | 'meaning' } = $state({ text: '', by: 'words' });
  /** The selected rectangle, in map coordinates. */
  region: Region | undefined = $state.raw();
  sort: Sort | undefined = $state.raw();
  /** The row under the pointer, in the table or on the map. */
  hoveredRow: number | undefined = $state();
  /** The row whose dialog is open. */
  openedRow: number | undefined = $state();
  /** True until the map has been centered on the Assess screen's prompt. */
  shouldCenterOnPrompt = $state(false);
  /** Bank info as of the last time the screen was visible, so that a hidden screen starts no jobs. */
  bank: BankInfo | undefined = $state.raw();

  readonly catalogQuery: LatestTask<{ bank: BankInfo; catalog: Catalog } | undefined> = createQuery(
    async (options) => {
      const { bank } = this;
      return bank && { bank, catalog: await callOperation('explore.catalogue', {}, options) };
    },
  );
  readonly catalog = $derived(this.catalogQuery.value?.catalog ?? EMPTY_CATALOG);
  readonly #revision = $derived(this.catalog.revision);
  readonly layout: LatestTask<OperationOutput<'explore.map'> | undefined> = createQuery((options) =>
    this.#revision ? callOperation('explore.map', {}, options) : undefined,
  );
  readonly matches: LatestTask<OperationOutput<'explore.search'> | undefined> = createQuery((options) => {
    const { by } = this.search;
    const text = this.search.text.trim();
    if (!text || !this.#revision) return undefined;
    // A search by meaning returns only the nearest rows, so the filters must apply before it.
    const rows = by === 'meaning' ? this.#applyFilters(this.allRows) : this.allRows;
    const { ids } = this.catalog;
    const among = rows.length < ids.length ? rows.map((row) => ids[row]) : undefined;
    return callOperation('explore.search', { text, by, among }, options);
  });

  /** False while `catalog` is stale relative to the bank. */
  readonly isCurrent = $derived(
    this.catalogQuery.value !== undefined &&
      this.catalogQuery.value.bank === status.bank &&
      !status.bankQuery?.isLoading,
  );
  /** Sorted by descending ability. */
  readonly models = $derived(this.bank?.abilities ?? []);
  /** Each model's index in `models`, by name. */
  readonly modelRanks = $derived(new SvelteMap(this.models.map(({ name }, rank) => [name, rank])));
  readonly texts = $derived(new QuestionTexts(this.catalog.ids));
  readonly findRow = $derived(createRowLookup(this.catalog));
  readonly allRows = $derived(this.catalog.ids.map((_, row) => row));
  readonly points = $derived(
    this.layout.value?.revision === this.#revision ? this.layout.value.points : undefined,
  );
  /** The score of `filter.model` on each row. */
  readonly scores = $derived(
    this.filter.model === undefined ? undefined : getModelScores(this.catalog, this.filter.model),
  );
  /** Each row's similarity to the query of a semantic search. */
  readonly similarity = $derived.by(() => {
    const { ids, similarity } = this.matches.value ?? {};
    if (!ids || !similarity) return undefined;
    const similarityByRow = new Float32Array(this.allRows.length);
    ids.forEach((id, index) => (similarityByRow[this.findRow(id)] = similarity[index]));
    return similarityByRow;
  });

  readonly #matchedRows = $derived.by(() => {
    const ids = this.matches.value?.ids;
    // Search results may come from a newer bank revision than `catalog`; unknown ids are dropped.
    return ids ? selectRows(ids.map(this.findRow), (row) => row >= 0) : this.allRows;
  });
  /** The rows that match `search`, `filter` and `region`. */
  readonly filteredRows = $derived(this.#applyFilters(this.#matchedRows));
  /** `filteredRows`, ordered by `sort`. */
  readonly sortedRows = $derived.by(() => {
    const getSortKey = this.sort && this.#getSortKeys()[this.sort.key];
    return getSortKey
      ? sortRowsByKey(this.filteredRows, getSortKey, this.sort?.descending ?? false)
      : this.filteredRows;
  });
  readonly isFiltered = $derived(
    Boolean(this.search.text || this.region) ||
      Object.values(this.filter).some((value) => value !== undefined),
  );

  constructor() {
    $effect(() => {
      if (navigation.current === 'bank') this.bank = status.bank;
    });
    // Removing a source or merging models can invalidate a filter value.
    $effect(() => {
      if (!this.isCurrent) return;
      const { sources, domains, outcomes } = this.catalog;
      for (const [key, names] of [
        ['source', sources],
        ['domain', domains],
        ['model', outcomes.models],
      ] as const) {
        const name = this.filter[key];
        if (name !== undefined && !names.includes(name)) this.filter[key] = undefined;
      }
    });
    // A new revision renumbers the rows, and the full bank's map layout differs from the summary's.
    $effect(() => {
      void this.#revision;
      this.hoveredRow = this.openedRow = this.region = undefined;
    });
  }

  /** A public model's readable name. The user's models keep the names that they were imported with. */
  readonly getModelLabel = (name: string): string =>
    this.models.at(this.modelRanks.get(name) ?? Infinity)?.layer === 'public' ? formatModelName(name) : name;

  /** Replaces `filter` and clears the search text, region and sort. */
  resetFilter(filter: Filter = {}): void {
    this.filter = filter;
    this.search.text = '';
    this.region = this.sort = undefined;
  }

  #applyFilters(rows: Int32Array): Int32Array {
    const { region } = this;
    const points = region && this.points;
    const filteredRows = filterRows(this.catalog, rows, this.filter);
    return points ? selectRows(filteredRows, (row) => isInRegion(region, points, row)) : filteredRows;
  }

  #getSortKeys(): Partial<Record<string, (row: number) => number>> {
    const { scores, similarity } = this;
    const { difficulty, outcomes } = this.catalog;
    return {
      difficulty: (row) => difficulty[row],
      outcome: scores && ((row) => scores[row]),
      similarity: similarity && ((row) => similarity[row]),
      failed(row) {
        const { failed: failedCount, answered: answeredCount } = countOutcomes(outcomes, row);
        return failedCount / Math.max(1, answeredCount);
      },
    };
  }
}
