<!-- @component Predicted against measured failure rates, largest difference first. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { OperationOutput } from '../../../../engine/api/operations.ts';
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Card from '../../../components/Card.svelte';
  import DataTable from '../../../components/DataTable.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import Meter from '../../../components/Meter.svelte';
  import Progress from '../../../components/Progress.svelte';
  import Select from '../../../components/Select.svelte';
  import type { Column } from '../../../components/table.ts';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { formatCount, formatPercent, formatScore } from '../../../text/format.ts';
  import GradeTag from '../responses/GradeTag.svelte';
  import { createPagedQuery } from './paged-query.svelte.ts';

  type SurpriseRow = OperationOutput<'measure.surprises'>['rows'][number];

  interface Props {
    run: RunSummary;
    onopen: (item: number) => void;
  }

  const { run, onopen }: Props = $props();
  /** With fewer prompts, an AUROC is mostly noise. */
  const MIN_AUROC_PROMPTS = 20;
  const id = $derived(run.id);
  const hasPredictions = $derived(run.hasPredictions);
  let model: number | undefined = $state();
  const predictionTask = new LatestTask<void>();
  const surprises = createPagedQuery((page, options) =>
    callOperation('measure.surprises', { id, model, ...page }, options),
  );

  $effect(() => {
    if (!hasPredictions)
      untrack(() => predictionTask.run((options) => callOperation('measure.predict', { id }, options)));
  });

  const columns: Column<SurpriseRow>[] = [
    { key: 'prompt', label: 'Prompt', text: ({ prompt }) => prompt },
    { key: 'model', label: 'Model', width: '200px', text: (row) => run.models[row.model].label },
    { key: 'predicted', label: 'Predicted to fail', width: '140px', cell: predictedCell },
    { key: 'measured', label: 'Measured', width: '130px', cell: measuredCell },
  ];
</script>

{#snippet predictedCell({ predicted }: SurpriseRow)}
  <Meter value={predicted} text={formatPercent(predicted)} colour="var(--calibrated)" />
{/snippet}

{#snippet measuredCell({ passed, failed }: SurpriseRow)}<GradeTag {passed} {failed} ungraded={0} />{/snippet}

<Card
  title="Biggest surprises"
  note="A model that the bank lacks is predicted as an average public one."
  flush
  fill
>
  {#snippet actions()}
    {#if run.models.length > 1}
      <Select
        label="Model"
        width="180px"
        bind:value={model}
        choices={[
          { value: undefined, label: 'All' },
          ...run.models.map(({ label }, value) => ({ value, label })),
        ]}
      />
    {/if}
  {/snippet}
  <div class="summary small">
    <ErrorNotice error={predictionTask.error} onretry={predictionTask.retry} />
    <ErrorNotice error={surprises.query.error} onretry={surprises.query.retry} />
    {#if predictionTask.isLoading}<Progress status={predictionTask.progress} />{/if}
    {#each surprises.query.value?.models.filter((row) => row.model === (model ?? row.model)) ?? [] as row (row.model)}
      <p>
        <strong>{run.models[row.model].label}</strong>: predicted to fail {formatPercent(row.predicted)}, and
        failed
        {formatPercent(row.measured)} of {formatCount(row.promptCount, 'prompt')}.
        {#if row.auroc !== null && row.promptCount >= MIN_AUROC_PROMPTS}<span class="muted">
            AUROC {formatScore(row.auroc)}
          </span>{/if}
      </p>
    {/each}
  </div>
  <DataTable
    label="Predicted against measured"
    {columns}
    rows={surprises.rows}
    empty={predictionTask.isLoading ? '' : 'No response has a grade yet.'}
    onrange={surprises.onrange}
    onopen={({ item }) => onopen(item)}
  />
</Card>

<style>
  .summary {
    padding: 0 16px 6px;
  }
</style>
