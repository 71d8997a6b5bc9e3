<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { OperationOutput } from '../../../../engine/api/operations.ts';
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Card from '../../../components/Card.svelte';
  import DataTable from '../../../components/DataTable.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import { FORMAT_LABELS } from '../../../components/ExportMenu.svelte';
  import Menu from '../../../components/Menu.svelte';
  import MetricList from '../../../components/MetricList.svelte';
  import type { Column } from '../../../components/table.ts';
  import { callOperation } from '../../../rpc/client.ts';
  import { TABLE_FORMATS } from '../../../state/save-table.ts';
  import { formatCount, formatPercent } from '../../../text/format.ts';
  import GradeTag from '../responses/GradeTag.svelte';
  import { exportRun } from './export-run.ts';
  import { createPagedQuery } from './paged-query.svelte.ts';

  type AuditRow = OperationOutput<'measure.audit'>['rows'][number];

  interface Props {
    run: RunSummary;
    onopen: (item: number) => void;
  }

  const { run, onopen }: Props = $props();
  const id = $derived(run.id);
  const audit = createPagedQuery(async (page, options) => {
    const result = await callOperation('measure.audit', { id, ...page }, options);
    return { ...result, total: result.rowCount };
  });
  const result = $derived(audit.query.value);

  const columns: Column<AuditRow>[] = [
    { key: 'prompt', label: 'Prompt, riskiest first', text: ({ prompt }) => prompt },
    {
      key: 'predicted',
      label: 'From the text',
      width: '110px',
      numeric: true,
      text: (row) => formatPercent(row.predicted),
    },
    { key: 'corrected', label: 'Corrected', width: '110px', numeric: true, cell: correctedCell },
  ];
</script>

{#snippet correctedCell({ measured, corrected }: AuditRow)}
  {#if measured !== null}<GradeTag passed={1 - measured} failed={measured} ungraded={0} />
  {:else if corrected !== null}{formatPercent(corrected)}{/if}
{/snippet}

<Card title="The whole file" flush fill>
  {#snippet actions()}
    <Menu
      small
      icon={Download}
      items={TABLE_FORMATS.map((format) => ({
        label: FORMAT_LABELS[format],
        run: () => exportRun(run, 'audit', format),
      }))}
    >
      Export the corrected scores
    </Menu>
  {/snippet}
  <div class="summary stack tight">
    <ErrorNotice error={audit.query.error} onretry={audit.query.retry} />
    {#if result?.failureRate}
      {const { rate, low, high } = $derived(result.failureRate)}
      <MetricList
        figures={[
          ['Estimated failure rate', formatPercent(rate)],
          [`${formatPercent(result.coverage)} interval`, `${formatPercent(low)} to ${formatPercent(high)}`],
          ['From the text alone', formatPercent(result.predictedRate)],
          ['Rows graded', `${formatCount(result.passed + result.failed)} of ${formatCount(result.rowCount)}`],
        ]}
      />
      {#if result.ungraded > 0}
        <p class="muted small">
          The interval allows for either grade of {formatCount(result.ungraded, 'sampled row')} with none yet.
        </p>
      {/if}
    {:else if result}<p class="muted">The failure rate appears once a sampled row is graded.</p>{/if}
  </div>
  <DataTable
    label="Corrected scores"
    {columns}
    rows={audit.rows}
    onrange={audit.onrange}
    onopen={({ item }) => onopen(item)}
  />
</Card>

<style>
  .summary {
    padding: 0 16px 8px;
  }
</style>
