<!-- @component The prompt × model grid. -->
<script lang="ts">
  import type { OperationOutput } from '../../../../engine/api/operations.ts';
  import type { GridFilter } from '../../../../engine/features/measure/schema.ts';
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Card from '../../../components/Card.svelte';
  import DataTable from '../../../components/DataTable.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import SearchBox from '../../../components/SearchBox.svelte';
  import Select from '../../../components/Select.svelte';
  import type { Column } from '../../../components/table.ts';
  import { callOperation } from '../../../rpc/client.ts';
  import GradeTag from '../responses/GradeTag.svelte';
  import { createPagedQuery } from './paged-query.svelte.ts';

  type GridRow = OperationOutput<'measure.grid'>['rows'][number];

  interface Props {
    run: RunSummary;
    onopen: (item: number) => void;
  }

  const { run, onopen }: Props = $props();
  const id = $derived(run.id);
  let filter: GridFilter = $state('all');
  let search = $state('');
  const grid = createPagedQuery((page, options) =>
    callOperation('measure.grid', { id, filter, search, ...page }, options),
  );

  const modelWidthPx = $derived(run.samples > 1 ? 200 : 170);
  const columns: Column<GridRow>[] = $derived([
    { key: 'prompt', label: 'Prompt', text: ({ prompt }) => prompt },
    { key: 'answer', label: 'Expected', width: '110px', text: ({ answer }) => answer ?? '' },
    ...run.models.map(({ label }, index) => ({
      key: String(index),
      label,
      width: `${modelWidthPx}px`,
      cell: gradeCell,
    })),
  ]);
</script>

{#snippet gradeCell({ cells }: GridRow, key: string)}<GradeTag {...cells[Number(key)]} />{/snippet}

<Card title="Responses" note="Open a row to read them." flush fill>
  {#snippet actions()}
    <SearchBox label="Search the prompts" bind:value={search} />
    <Select
      label="Show"
      bind:value={filter}
      choices={[
        { value: 'all', label: 'All prompts' },
        { value: 'failed', label: 'With a failure' },
        { value: 'mixed', label: 'With a pass and a failure' },
        { value: 'ungraded', label: 'With an ungraded response' },
      ]}
    />
  {/snippet}
  <ErrorNotice error={grid.query.error} onretry={grid.query.retry} />
  <DataTable
    label="Grades by prompt and model"
    {columns}
    rows={grid.rows}
    minWidth="{370 + run.models.length * modelWidthPx}px"
    empty={search || filter !== 'all' ? 'No prompt matches.' : 'No prompt has been asked yet.'}
    onrange={grid.onrange}
    onopen={({ item }) => onopen(item)}
  />
</Card>
