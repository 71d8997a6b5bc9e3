<script lang="ts">
  import PanelLeftClose from '@lucide/svelte/icons/panel-left-close';
  import PanelLeftOpen from '@lucide/svelte/icons/panel-left-open';
  import { untrack } from 'svelte';
  import { isFailure } from '../../../core/explore/catalog.ts';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import DataTable from '../../components/DataTable.svelte';
  import ExportMenu from '../../components/ExportMenu.svelte';
  import Meter from '../../components/Meter.svelte';
  import type { Column } from '../../components/table.ts';
  import Tag from '../../components/Tag.svelte';
  import { TABLE_FORMATS } from '../../state/save-table.ts';
  import { formatCount, formatScore } from '../../text/format.ts';
  import type { Explorer } from './explorer.svelte.ts';
  import { exportRows } from './export-rows.ts';
  import OutcomeDots from './OutcomeDots.svelte';
  import QuestionCell from './QuestionCell.svelte';

  interface Props {
    explorer: Explorer;
    showsMap: boolean;
  }

  let { explorer, showsMap = $bindable() }: Props = $props();
  /** Chromium's maximum element height on a high-DPI display. */
  const MAX_ELEMENT_HEIGHT_PX = 2 ** 24;

  let table: DataTable<number> | undefined = $state();
  const { catalog, sortedRows, allRows, scores, similarity } = $derived(explorer);
  const rowHeight = $derived(
    Math.max(34, Math.min(48, Math.floor(MAX_ELEMENT_HEIGHT_PX / (allRows.length + 1)))),
  );
  const title = $derived(
    explorer.bank?.kind === 'full'
      ? 'Questions'
      : explorer.bank?.questions
        ? 'Groups and questions'
        : 'Topic groups',
  );
  const note = $derived(
    explorer.isFiltered
      ? `${formatCount(sortedRows.length)} of ${formatCount(allRows.length)}`
      : formatCount(allRows.length),
  );

  const columns = $derived.by(() => {
    const candidateColumns: (Column<number> | false | undefined)[] = [
      {
        key: 'text',
        label: explorer.bank?.kind === 'full' ? 'Question' : 'Topic or question',
        cell: question,
      },
      similarity && {
        key: 'similarity',
        label: 'Similarity',
        term: 'similarity',
        width: '90px',
        numeric: true,
        value: (row) => similarity[row],
        text: (row) => formatScore(similarity[row]),
      },
      scores && {
        key: 'outcome',
        label: 'Outcome',
        width: '88px',
        value: (row) => scores[row],
        cell: outcome,
      },
      !scores &&
        !similarity &&
        catalog.outcomes.models.length > 0 && {
          key: 'failed',
          label: 'Failed by',
          term: 'failedBy',
          width: '112px',
          value: (row) => row,
          cell: dots,
        },
      {
        key: 'difficulty',
        label: 'Difficulty',
        term: 'difficulty',
        width: '108px',
        numeric: true,
        value: (row) => catalog.difficulty[row],
        cell: difficulty,
      },
    ];
    return candidateColumns.filter((column) => !!column);
  });

  $effect(() => {
    void sortedRows;
    untrack(() => table?.scrollToRow(0));
  });
  // Scrolls to the row of a dot that was clicked on the map.
  $effect(() => {
    const row = explorer.openedRow;
    if (row !== undefined) untrack(() => table?.scrollToRow(sortedRows.indexOf(row)));
  });
</script>

{#snippet question(row: number)}<QuestionCell {explorer} {row} />{/snippet}
{#snippet dots(row: number)}<OutcomeDots {explorer} {row} />{/snippet}
{#snippet difficulty(row: number)}<Meter value={catalog.difficulty[row]} />{/snippet}
{#snippet outcome(row: number)}
  {#if scores && isFailure(scores[row])}<Tag tone="danger">Failed</Tag>{:else}<Tag tone="good">
      Passed
    </Tag>{/if}
{/snippet}

<Card {title} {note} flush>
  {#snippet actions()}
    {#if explorer.isFiltered}<Button small variant="quiet" onclick={() => explorer.resetFilter()}>
        Show all
      </Button>{/if}
    <Button
      small
      variant="quiet"
      icon={showsMap ? PanelLeftClose : PanelLeftOpen}
      label={showsMap ? 'Hide the map' : 'Show the map'}
      onclick={() => (showsMap = !showsMap)}
    />
    <ExportMenu
      small
      formats={TABLE_FORMATS}
      disabled={sortedRows.length === 0}
      onexport={(format) => exportRows(explorer, sortedRows, `bank.${format}`)}
    />
  {/snippet}
  {#key rowHeight}
    <DataTable
      bind:this={table}
      label="Questions"
      {columns}
      rows={sortedRows}
      {rowHeight}
      bind:sort={explorer.sort}
      empty={explorer.search.text && explorer.search.by === 'words'
        ? 'Nothing here holds all of these words. Try fewer, or search by meaning.'
        : 'Nothing passes these filters.'}
      isSelected={(row) => row === explorer.hoveredRow}
      onopen={(row) => (explorer.openedRow = row)}
      onhover={(row) => (explorer.hoveredRow = row)}
    />
  {/key}
</Card>
