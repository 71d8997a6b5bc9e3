<script lang="ts">
  import type { RunSummary } from '../../../engine/features/measure/summary.ts';
  import Card from '../../components/Card.svelte';
  import DataTable from '../../components/DataTable.svelte';
  import type { Column } from '../../components/table.ts';
  import Tag from '../../components/Tag.svelte';
  import { formatCount, formatDateTime } from '../../text/format.ts';
  import ModelLabel from './endpoints/ModelLabel.svelte';
  import { RUN_KINDS } from './run-kinds.ts';
  import { isRunning } from './run/run-control.svelte.ts';

  interface Props {
    runs: readonly RunSummary[];
    onopen: (run: RunSummary) => void;
  }

  const { runs, onopen }: Props = $props();
  const columns: Column<RunSummary>[] = [
    { key: 'name', label: 'Name', value: ({ name }) => name },
    { key: 'kind', label: 'Kind', width: '90px', value: ({ kind }) => RUN_KINDS[kind].label },
    { key: 'models', label: 'Models', cell: modelsCell },
    { key: 'status', label: 'Result', width: '160px', cell: statusCell },
    {
      key: 'date',
      label: 'Started',
      width: '180px',
      value: (run) => run.createdAt,
      text: (run) => formatDateTime(run.createdAt),
    },
  ];
</script>

{#snippet modelsCell({ models, judge }: RunSummary)}
  <ModelLabel
    model={{
      label: models.map(({ label }) => label).join(', '),
      isRemote: [...models, judge].some((model) => model?.isRemote),
    }}
  />
{/snippet}

{#snippet statusCell(run: RunSummary)}
  {const progress = $derived(`${formatCount(run.completed)} of ${formatCount(run.total)}`)}
  {#if isRunning(run)}<Tag tone="accent">Running: {progress}</Tag>
  {:else if run.status === 'stopped'}<Tag tone="warning">Stopped: {progress}</Tag>
  {:else if run.ungraded > 0}<Tag>{formatCount(run.ungraded)} ungraded</Tag>
  {:else}{formatCount(run.failed)} of {formatCount(run.total)} failed{/if}
{/snippet}

<Card title="Runs" flush fill>
  <DataTable
    label="Runs"
    {columns}
    rows={runs}
    empty="Your runs are kept here, with every response."
    {onopen}
  />
</Card>
