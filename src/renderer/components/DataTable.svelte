<!-- @component A sortable, virtualized table. Arrow keys move the active row and Enter opens it. -->
<script lang="ts" generics="Row">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { createVirtualizer } from '@tanstack/svelte-virtual';
  import { untrack } from 'svelte';
  import { type Column, type Sort, sortRows } from './table.ts';
  import Term from './Term.svelte';

  /** Rows sorted and paginated by the engine. `at` returns undefined for a row that has not loaded. */
  interface PagedRows {
    length: number;
    at(index: number): Row | undefined;
  }

  interface Props {
    label: string;
    columns: readonly Column<Row>[];
    /** An array is sorted by this component; for `PagedRows` the caller must apply `sort`. */
    rows: readonly Row[] | PagedRows;
    sort?: Sort;
    rowHeight?: number;
    /** If omitted, the table fills its parent's remaining height. */
    maxHeight?: string;
    /** The table scrolls horizontally in a narrower parent. */
    minWidth?: string;
    empty?: string;
    isSelected?: (row: Row) => boolean;
    onopen?: (row: Row) => void;
    /** Called with the active row for a key that the table does not handle. Letters are lowercased. */
    onrowkey?: (row: Row, key: string) => void;
    /** Called with undefined when the pointer leaves the table body. */
    onhover?: (row: Row | undefined) => void;
    /** Called with the range of rendered rows, [`start`, `end`). */
    onrange?: (start: number, end: number) => void;
  }

  let {
    label,
    columns,
    rows,
    sort = $bindable(),
    rowHeight = 34,
    maxHeight,
    minWidth,
    empty = 'Nothing to show.',
    isSelected,
    onopen,
    onrowkey,
    onhover,
    onrange,
  }: Props = $props();

  const HEADER_HEIGHT_PX = 32;
  const id = $props.id();
  let scroller: HTMLElement | null = $state(null);
  let activeIndex = $state(0);

  const sortedRows: PagedRows = $derived(Array.isArray(rows) ? sortRows<Row>(rows, columns, sort) : rows);
  const totalRowCount = $derived(sortedRows.length);

  const virtualizer = createVirtualizer({
    count: 0,
    getScrollElement: () => scroller,
    estimateSize: () => rowHeight,
    overscan: 5,
    paddingStart: HEADER_HEIGHT_PX,
    scrollPaddingStart: HEADER_HEIGHT_PX,
  });
  $effect(() => {
    const options = { count: totalRowCount, enabled: scroller !== null };
    untrack(() => {
      $virtualizer.setOptions(options);
      if (activeIndex >= options.count) activeIndex = 0;
    });
  });

  const visibleIndices = $derived(
    $virtualizer
      .getVirtualItems()
      .map(({ index }) => index)
      .filter((index) => index < totalRowCount),
  );
  const start = $derived(visibleIndices[0] ?? 0);
  const end = $derived(start + visibleIndices.length);
  $effect(() => {
    const range = [start, end] as const;
    untrack(() => onrange?.(...range));
  });

  export function focus() {
    scroller?.querySelector('table')?.focus({ preventScroll: true });
  }

  export function scrollToRow(index: number) {
    activeIndex = Math.max(0, Math.min(totalRowCount - 1, index));
    $virtualizer.scrollToIndex(activeIndex);
  }

  function sortByColumn({ key, numeric = false }: Column<Row>) {
    sort = { key, descending: sort?.key === key ? !sort.descending : numeric };
    scrollToRow(0);
  }

  function openRow(index: number) {
    activeIndex = index;
    const row = sortedRows.at(index);
    if (row !== undefined) onopen?.(row);
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    const offsetsByKey: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: 10,
      PageUp: -10,
      End: totalRowCount,
      Home: -totalRowCount,
    };
    if (event.key === 'Enter') openRow(activeIndex);
    else if (event.key in offsetsByKey) scrollToRow(activeIndex + offsetsByKey[event.key]);
    else return forwardRowKey(event);
    event.preventDefault();
  }

  function forwardRowKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) {
    const row = sortedRows.at(activeIndex);
    if (row !== undefined && !ctrlKey && !metaKey && !altKey)
      onrowkey?.(row, key.length === 1 ? key.toLowerCase() : key);
  }

  function onRowClick({ target }: MouseEvent, index: number) {
    if (target instanceof Element && !target.closest('button, input, select, a')) openRow(index);
  }
</script>

{#snippet spacer(rowCount: number)}
  {#if rowCount > 0}<tr aria-hidden="true" style:height="{rowCount * rowHeight}px"></tr>{/if}
{/snippet}

{#snippet heading(column: Column<Row>)}
  {#if column.term}<Term name={column.term} focusable={false}>{column.label}</Term>{:else}{column.label}{/if}
{/snippet}

<div class="scroller" bind:this={scroller} style:max-height={maxHeight}>
  <table
    role="grid"
    tabindex="0"
    aria-label={label}
    style:min-width={minWidth}
    aria-rowcount={totalRowCount + 1}
    aria-activedescendant={visibleIndices.includes(activeIndex) ? `${id}-${activeIndex}` : undefined}
    {onkeydown}
  >
    <thead>
      <tr aria-rowindex="1" style:height="{HEADER_HEIGHT_PX}px">
        {#each columns as column (column.key)}
          {const order = $derived(
            sort?.key === column.key ? (sort.descending ? 'descending' : 'ascending') : undefined,
          )}
          {const Arrow = $derived(order === 'descending' ? ArrowDown : ArrowUp)}
          <th
            class={{ number: column.numeric, truncate: minWidth }}
            title={minWidth && column.label}
            style:width={column.width}
            aria-sort={order}
          >
            {#if column.value}
              <button type="button" onclick={() => sortByColumn(column)}>
                {@render heading(column)}
                {#if order}<Arrow size={12} aria-hidden="true" />{/if}
              </button>
            {:else}
              {@render heading(column)}
            {/if}
          </th>
        {/each}
      </tr>
    </thead>
    <tbody class={{ openable: onopen }} onpointerleave={() => onhover?.(undefined)}>
      {@render spacer(start)}
      {#each visibleIndices as index (index)}
        {const row = $derived(sortedRows.at(index))}
        <tr
          id="{id}-{index}"
          aria-rowindex={index + 2}
          aria-selected={row === undefined ? undefined : isSelected?.(row)}
          class={{ active: index === activeIndex }}
          style:height="{rowHeight}px"
          onpointerenter={() => onhover?.(row)}
          onclick={(event) => onRowClick(event, index)}
        >
          {#each columns as column (column.key)}
            <td class={['truncate', { number: column.numeric }]}>
              {#if row === undefined}
                <span class="muted">…</span>
              {:else if column.cell}
                {@render column.cell(row, column.key)}
              {:else}
                <bdi>{(column.text ?? column.value)?.(row)}</bdi>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
      {@render spacer(totalRowCount - end)}
    </tbody>
  </table>
  {#if totalRowCount === 0}<p class="muted">{empty}</p>{/if}
</div>

<style>
  .scroller {
    position: relative;
    flex: 1 1 auto;
    min-height: 0;
    overflow: auto;
    overflow-anchor: none;
  }
  table {
    table-layout: fixed;
    outline: none;
  }
  th,
  td {
    padding-block: 0;
  }
  th {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--surface);
  }
  th button {
    display: inline-flex;
    align-items: center;
    gap: 3px;
    min-height: 24px;
  }
  th.number button {
    flex-direction: row-reverse;
  }
  th[aria-sort] {
    color: var(--text);
  }
  .openable tr:hover {
    background: var(--sunken);
    cursor: pointer;
  }
  tbody tr[aria-selected='true'] {
    background: var(--accent-soft);
  }
  table:focus-visible .active {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  p {
    padding: 28px 16px;
    text-align: center;
  }
</style>
