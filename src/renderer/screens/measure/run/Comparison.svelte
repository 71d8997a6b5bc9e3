<!-- @component Compares a model of `run` with another model of any run, on the prompts that both have graded. -->
<script lang="ts">
  import type { OperationOutput } from '../../../../engine/api/operations.ts';
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Card from '../../../components/Card.svelte';
  import DataTable from '../../../components/DataTable.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import MetricList from '../../../components/MetricList.svelte';
  import Select from '../../../components/Select.svelte';
  import type { Column } from '../../../components/table.ts';
  import { callOperation } from '../../../rpc/client.ts';
  import { formatCount, formatDateTime, formatPercent, formatScore } from '../../../text/format.ts';
  import { createPagedQuery } from './paged-query.svelte.ts';

  type ChangedRow = OperationOutput<'measure.compare'>['rows'][number];

  interface Props {
    run: RunSummary;
    runs: readonly RunSummary[];
    onopen: (item: number) => void;
  }

  const { run, runs, onopen }: Props = $props();
  const id = $derived(run.id);
  let model = $state(0);
  let selectedKey: string | undefined = $state();

  /** The models of this run and of runs with its name come first. */
  const baselines = $derived(
    runs
      .toSorted((a, b) => Number(b.name === run.name) - Number(a.name === run.name))
      .flatMap((other) =>
        other.models.map(({ label }, index) => ({
          value: `${index} ${other.id}`,
          label:
            other.id === id
              ? `${label}, this run`
              : `${label}, ${other.name}, ${formatDateTime(other.createdAt)}`,
        })),
      )
      .filter(({ value }) => value !== `${model} ${id}`),
  );
  const baselineKey = $derived((baselines.find(({ value }) => value === selectedKey) ?? baselines[0]).value);
  const comparison = createPagedQuery((page, options) => {
    const [baselineModel, baselineId] = baselineKey.split(' ');
    const first = { id: baselineId, model: Number(baselineModel) };
    return callOperation('measure.compare', { first, second: { id, model }, ...page }, options);
  });
  const result = $derived(comparison.query.value);

  const describeRate = (rate: number) =>
    rate === 0 ? 'Passed' : rate === 1 ? 'Failed' : `Failed ${formatPercent(rate)}`;
  const columns: Column<ChangedRow>[] = [
    { key: 'prompt', label: 'Prompt', text: ({ prompt }) => prompt },
    {
      key: 'second',
      label: 'This model',
      width: '120px',
      text: ({ second }) => describeRate(second.failureRate),
    },
    {
      key: 'first',
      label: 'The other',
      width: '120px',
      text: ({ first }) => describeRate(first.failureRate),
    },
  ];
</script>

<Card title="Comparison" flush fill>
  {#snippet actions()}
    <Select
      label="This model"
      width="200px"
      bind:value={model}
      choices={run.models.map(({ label }, value) => ({ value, label }))}
    />
    <Select
      label="against"
      width="300px"
      value={baselineKey}
      choices={baselines}
      onchange={(key) => (selectedKey = key)}
    />
  {/snippet}
  <div class="summary">
    <ErrorNotice error={comparison.query.error} onretry={comparison.query.retry} />
    {#if result?.shared}
      <MetricList
        figures={[
          ['Prompts in both', formatCount(result.shared)],
          ['This model fails', formatPercent(result.secondFailureRate)],
          ['The other fails', formatPercent(result.firstFailureRate)],
          ['Better on', formatCount(result.improved)],
          ['Worse on', formatCount(result.regressed)],
          ['Sign test p-value', formatScore(result.pValue, 3)],
        ]}
      />
    {/if}
  </div>
  <DataTable
    label="Prompts whose grades differ"
    {columns}
    rows={comparison.rows}
    empty={result?.shared === 0 ? 'The two have no graded prompt in common.' : 'No grade differs.'}
    onrange={comparison.onrange}
    onopen={({ second }) => onopen(second.item)}
  />
</Card>

<style>
  .summary {
    padding: 4px 16px 8px;
  }
</style>
