<!-- @component The questions that the `topModelCount` highest-ability models all failed, with their answer keys. -->
<script lang="ts">
  import { filterRows } from '../../../core/explore/filter.ts';
  import { findMissedByStrongest } from '../../../core/explore/missed.ts';
  import Card from '../../components/Card.svelte';
  import { buildChoices } from '../../components/choice.ts';
  import DataTable from '../../components/DataTable.svelte';
  import ExportMenu from '../../components/ExportMenu.svelte';
  import FullBankOffer from '../../components/FullBankOffer.svelte';
  import Select from '../../components/Select.svelte';
  import type { Column } from '../../components/table.ts';
  import { TABLE_FORMATS } from '../../state/save-table.ts';
  import { capitalize, formatCount } from '../../text/format.ts';
  import type { Explorer } from './explorer.svelte.ts';
  import { exportRows } from './export-rows.ts';
  import OutcomeDots from './OutcomeDots.svelte';
  import QuestionCell from './QuestionCell.svelte';

  interface Props {
    explorer: Explorer;
  }

  const { explorer }: Props = $props();
  let topModelCount = $state(5);
  let source: string | undefined = $state();
  let domain: string | undefined = $state();

  const { catalog, texts } = $derived(explorer);
  const { rows, misses: failureCounts } = $derived(
    findMissedByStrongest(
      catalog,
      filterRows(catalog, explorer.allRows, { source, domain }),
      explorer.models,
      topModelCount,
    ),
  );

  const columns: Column<number>[] = [
    { key: 'text', label: 'Question', cell: question },
    { key: 'answer', label: 'Answer key', width: '26%', text: (row) => texts.getExcerpt(row)?.answer ?? '–' },
    { key: 'misses', label: 'Strongest', width: '116px', text: (row) => `top ${failureCounts[row]} failed` },
    { key: 'failed', label: 'Failed by', term: 'failedBy', width: '130px', cell: dots },
  ];
</script>

{#snippet question(row: number)}<QuestionCell {explorer} {row} />{/snippet}
{#snippet dots(row: number)}<OutcomeDots {explorer} {row} />{/snippet}

{#if explorer.bank?.kind === 'summary'}
  <FullBankOffer
    reason="Finding the public questions that strong models miss needs each model’s outcomes, which are in the full bank."
  />
{/if}
<Card title="Missed by the strongest models" note={formatCount(rows.length, 'question')} flush fill>
  {#snippet actions()}
    <Select
      label="Strongest models"
      labelAt="hidden"
      bind:value={topModelCount}
      choices={[3, 5, 8].map((value) => ({ value, label: `Strongest ${value}` }))}
    />
    <Select
      label="Source"
      labelAt="hidden"
      width="130px"
      bind:value={source}
      choices={[{ value: undefined, label: 'All sources' }, ...buildChoices(catalog.sources)]}
    />
    <Select
      label="Domain"
      labelAt="hidden"
      width="130px"
      bind:value={domain}
      choices={[{ value: undefined, label: 'All domains' }, ...buildChoices(catalog.domains, capitalize)]}
    />
    <ExportMenu
      formats={TABLE_FORMATS}
      disabled={rows.length === 0}
      onexport={(format) => exportRows(explorer, rows, `missed-by-the-strongest.${format}`)}
    />
  {/snippet}
  <p class="muted">
    Of the models that answered each of these, the {topModelCount} strongest all got it wrong. Many are simply hard,
    but this is where a wrong or ambiguous answer key shows up.
  </p>
  <DataTable
    label="Missed questions"
    {columns}
    {rows}
    rowHeight={48}
    empty="No question here was missed by all of them."
    onopen={(row) => (explorer.openedRow = row)}
  />
</Card>

<style>
  p {
    padding: 2px 16px 6px;
  }
</style>
