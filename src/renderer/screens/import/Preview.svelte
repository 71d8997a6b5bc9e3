<!-- @component Import preview: the counts that would be added, and a sample of the parsed rows. -->
<script lang="ts">
  import type { OperationOutput } from '../../../engine/api/operations.ts';
  import type { SkippedRow } from '../../../engine/features/importing/attempts.ts';
  import type { ImportOptions } from '../../../engine/features/importing/import-options.ts';
  import DataTable from '../../components/DataTable.svelte';
  import MetricList from '../../components/MetricList.svelte';
  import Notice from '../../components/Notice.svelte';
  import type { Column } from '../../components/table.ts';
  import Tabs from '../../components/Tabs.svelte';
  import Tag from '../../components/Tag.svelte';
  import { formatCount, formatPercent } from '../../text/format.ts';
  import ColumnTable from './ColumnTable.svelte';
  import { formatImportCounts } from './counts.ts';

  type Overview = OperationOutput<'import.preview'>;
  type SampleRow = Overview['sample'][number];
  type Model = Overview['models'][number];

  interface Props {
    overview: Overview;
    /** True while the preview is being recomputed for changed options. */
    isStale: boolean;
    isImport: boolean;
    choices: ImportOptions;
  }

  let { overview, isStale, isImport, choices = $bindable() }: Props = $props();
  const { needs, adds: importCounts, files, models, skipped, skippedCount } = $derived(overview);
  /** The file that needs an option is the last one read. */
  const file = $derived(files.at(needs ? -1 : 0));
  let requestedTab: 'sample' | 'columns' | 'models' | 'skipped' | undefined = $state();

  const tabs = $derived([
    { value: 'sample' as const, label: 'First rows', disabled: overview.questions === 0 },
    {
      value: 'columns' as const,
      label: `${file?.mapping || needs ? 'Columns' : 'Metrics'} (${formatCount(file?.columnReports.length ?? 0)})`,
      disabled: !file?.columnReports.length,
    },
    {
      value: 'models' as const,
      label: `Models (${formatCount(models.length)})`,
      disabled: models.length === 0,
    },
    {
      value: 'skipped' as const,
      label: `Skipped (${formatCount(skippedCount)})`,
      disabled: skippedCount === 0,
    },
  ]);
  const enabledTabs = $derived(tabs.filter(({ disabled }) => !disabled).map(({ value }) => value));
  const tab = $derived(requestedTab && enabledTabs.includes(requestedTab) ? requestedTab : enabledTabs[0]);

  // Choosing a column may settle the question, and the columns should then stay in view.
  $effect(() => {
    if (needs?.choice === 'outcomeColumns' || needs?.choice === 'promptColumn') requestedTab = 'columns';
  });

  const messages = $derived.by(() => {
    const labeledCounts: [count: number, label: string][] = [
      [overview.identical, 'Rows that repeat a prompt, and are averaged with it'],
      [overview.cut, 'Prompts over 256 tokens, of which the start and the end are read'],
      [overview.withoutDomain, 'Questions that take their domain from their neighbours'],
      [overview.guesses, 'Rates that no model was tested for, kept as guesses'],
      [isImport ? importCounts.unchanged : 0, 'Questions whose results the bank already has'],
    ];
    return new Set([
      ...files.flatMap(({ format }) => (format ? `Read as: ${format.title}` : [])),
      ...(overview.sources.length > 1 ? [`Sources: ${overview.sources.join(', ')}`] : []),
      ...labeledCounts.flatMap(([count, label]) => (count > 0 ? `${label}: ${formatCount(count)}` : [])),
      ...files.flatMap(({ notes }) => notes).slice(0, 20),
    ]);
  });

  function formatRowOutcome({ outcomes, successRate = 0 }: SampleRow): string {
    if (outcomes.length === 0) return `${formatPercent(successRate)} right`;
    const total = outcomes.reduce((sum, { score }) => sum + score, 0);
    if (outcomes.length > 1) return `${Number(total.toFixed(1))} of ${outcomes.length} right`;
    return total === 1 ? 'Passed' : total === 0 ? 'Failed' : `${formatPercent(total)} right`;
  }

  const sampleColumns: Column<SampleRow>[] = [
    { key: 'prompt', label: 'Prompt', text: ({ prompt }) => prompt.slice(0, 200) },
    { key: 'domain', label: 'Domain', width: '140px', text: ({ domain }) => domain ?? '–' },
    { key: 'result', label: 'Outcome', width: '104px', text: formatRowOutcome },
  ];
  const modelColumns: Column<Model>[] = [
    { key: 'name', label: 'Model', value: ({ name }) => name, cell: model },
    {
      key: 'outcomes',
      label: 'Outcomes',
      width: '100px',
      numeric: true,
      value: ({ outcomes }) => outcomes,
      text: ({ outcomes }) => formatCount(outcomes),
    },
    {
      key: 'right',
      label: 'Right',
      width: '80px',
      numeric: true,
      value: ({ meanScore }) => meanScore,
      text: ({ meanScore }) => formatPercent(meanScore),
    },
  ];
  const skippedColumns: Column<SkippedRow>[] = $derived([
    ...(files.length > 1
      ? [{ key: 'file', label: 'File', width: '150px', value: ({ file }: SkippedRow) => file }]
      : []),
    { key: 'row', label: 'Row', width: '70px', value: ({ row }) => row },
    { key: 'reason', label: 'Reason', value: ({ reason }) => reason, cell: reason },
  ]);
</script>

{#snippet model({ name, isKnown }: Model)}
  <bdi>{name}</bdi>
  <Tag tone={isKnown ? 'text-muted' : 'accent'}>{isKnown ? 'In the bank' : 'New'}</Tag>
{/snippet}

{#snippet reason({ reason, column }: SkippedRow)}
  <span title={reason}>{reason}{column ? ' The row’s other outcomes are kept.' : ''}</span>
{/snippet}

<div class="stack" aria-busy={isStale}>
  {#if needs}
    <Notice tone="warning"><p class="verbatim" role="status">{needs.message}</p></Notice>
  {:else}
    <MetricList
      figures={isImport
        ? formatImportCounts(importCounts)
        : [
            ['Questions', formatCount(overview.questions)],
            ['Models', formatCount(models.length)],
          ]}
    />
    {#if overview.questions === 0}
      <Notice tone="warning">No row has both a prompt and an outcome. Check the columns.</Notice>
    {:else if isImport && importCounts.unchanged === overview.questions}
      <Notice>The bank already has all of these results, so there is nothing to add.</Notice>
    {/if}
  {/if}
  {#if tab}
    <div class="stack tight">
      <div class="row">
        <Tabs label="Show" value={tab} choices={tabs} onchange={(value) => (requestedTab = value)} />
      </div>
      <div class="table stack">
        {#if tab === 'sample'}
          <DataTable label="First rows" columns={sampleColumns} rows={overview.sample} rowHeight={28} />
        {:else if tab === 'columns' && file}
          <ColumnTable {file} bind:choices />
        {:else if tab === 'models'}
          <DataTable label="Models in the files" columns={modelColumns} rows={models} rowHeight={28} />
        {:else}
          <DataTable label="Skipped rows" columns={skippedColumns} rows={skipped} rowHeight={28} />
        {/if}
      </div>
      {#if tab === 'skipped' && skipped.length < skippedCount}
        <p class="muted small">The first {formatCount(skipped.length)} are listed.</p>
      {/if}
    </div>
  {/if}
  <ul class="muted small">
    {#each messages as message (message)}<li class="verbatim">{message}</li>{/each}
  </ul>
</div>

<style>
  [aria-busy='true'] {
    opacity: 0.55;
    transition: opacity 0.15s;
  }
  .table {
    height: 258px;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
</style>
