<script lang="ts">
  import { describeTriage, hasReliableMeasurements, ROUTE_LABELS } from '../../../core/triage/triage-text.ts';
  import { getRoute, planTriage, ROUTES, type Route } from '../../../core/triage/triage.ts';
  import type { FileTriageRow, TriageInput } from '../../../engine/features/triage/triage-rows.ts';
  import Card from '../../components/Card.svelte';
  import DataTable from '../../components/DataTable.svelte';
  import ExportMenu from '../../components/ExportMenu.svelte';
  import Notice from '../../components/Notice.svelte';
  import type { Column } from '../../components/table.ts';
  import Tabs from '../../components/Tabs.svelte';
  import Tag from '../../components/Tag.svelte';
  import Plot from '../../plot/Plot.svelte';
  import { renderReport } from '../../report/report.ts';
  import { callOperation } from '../../rpc/client.ts';
  import { saveBlob } from '../../rpc/platform.ts';
  import { saveTable, TABLE_FORMATS, type TableFormat } from '../../state/save-table.ts';
  import { showToast } from '../../state/toasts.svelte.ts';
  import { buildFileName, formatCount, formatPercent } from '../../text/format.ts';
  import { buildTriageFigure, TRIAGE_FIGURE_TITLE } from './triage-figure.ts';
  import { buildTriageReport } from './triage-report.ts';

  interface Props {
    scored: { id: string; name: string };
    input: TriageInput;
    budget: number;
    reviews: boolean;
  }

  let { scored, input, budget, reviews = $bindable() }: Props = $props();

  const ROUTE_TONES = { usual: 'text-muted', stronger: 'accent', review: 'warning' } as const;

  let routeFilter: Route | 'all' = $state('all');

  // Sorted once, so that the sort in `planTriage` is linear while the budget slider moves.
  const riskiestFirst = $derived(input.rows.toSorted((a, b) => b.usualChance - a.usualChance));
  const plan = $derived(planTriage(riskiestFirst, { budget, reviews }));
  const text = $derived(describeTriage(plan, input));
  const rows = $derived(
    routeFilter === 'all'
      ? riskiestFirst
      : riskiestFirst.filter((row) => getRoute(row, plan) === routeFilter),
  );
  const filterChoices = $derived([
    { value: 'all' as const, label: 'All' },
    ...ROUTES.map((value) => ({ value, label: `${ROUTE_LABELS[value]} ${formatCount(plan.counts[value])}` })),
  ]);

  function buildPercentColumn(
    key: 'usualChance' | 'strongerChance' | 'usualFailure',
    label: string,
  ): Column<FileTriageRow> {
    return {
      key,
      label,
      width: '124px',
      numeric: true,
      value: (row) => row[key],
      text: (row) => (row[key] === null ? '' : formatPercent(row[key], key === 'usualFailure' ? 0 : 1)),
    };
  }

  const columns: Column<FileTriageRow>[] = $derived([
    { key: 'row', label: 'Row', width: '72px', value: ({ row }) => row },
    { key: 'excerpt', label: 'Prompt', cell: promptCell },
    buildPercentColumn('usualChance', 'Chance of failing'),
    ...(input.stronger === null ? [] : [buildPercentColumn('strongerChance', 'If escalated')]),
    ...(plan.measured.rows === 0 ? [] : [buildPercentColumn('usualFailure', 'Measured failure')]),
    { key: 'route', label: 'Route', width: '180px', cell: routeCell },
  ]);

  async function exportTriage(format: 'html' | TableFormat) {
    const fileName = buildFileName(`${scored.name} ${format === 'html' ? 'triage' : 'routes'}`, format);
    if (format !== 'html') {
      const routes = input.rows.map((row) => ({ ...row, route: getRoute(row, plan) }));
      await saveTable(fileName, (file) => callOperation('triage.export', { id: scored.id, routes, file }));
    } else if (await saveBlob(fileName, await renderReport(buildTriageReport(scored.name, input, plan)))) {
      showToast('Saved the report.');
    }
  }
</script>

{#snippet promptCell({ excerpt }: FileTriageRow)}<bdi>{excerpt}</bdi>{/snippet}

{#snippet routeCell(row: FileTriageRow)}
  {const route = $derived(getRoute(row, plan))}
  <Tag tone={ROUTE_TONES[route]}>
    {ROUTE_LABELS[route]}{route === 'review' ? `: ${row.reviewReason}` : ''}
  </Tag>
{/snippet}

<div class="summary">
  <Card title="Decision">
    {#snippet actions()}
      {#if hasReliableMeasurements(plan)}
        <Tag tone="good">Measured</Tag>
      {:else}
        <Tag tone="warning">{plan.basis === 'measured' ? 'Too few measured' : 'Only predicted'}</Tag>
      {/if}
    {/snippet}
    <div class="stack tight grow" aria-live="polite">
      <h3>{text.headline}</h3>
      {#each text.details as detail (detail)}<p>{detail}</p>{/each}
      <p class="muted small">{text.basis}</p>
      {#each text.warnings as warning (warning)}<Notice tone="warning">{warning}</Notice>{/each}
    </div>
    <label class="row small">
      <input type="checkbox" bind:checked={reviews} />Send low-confidence and cautioned rows to review
    </label>
  </Card>
  <Card title={TRIAGE_FIGURE_TITLE}>
    <div class="plot">
      <Plot title={TRIAGE_FIGURE_TITLE} figure={buildTriageFigure(plan)} height="100%" />
    </div>
  </Card>
</div>
<div class="routes stack">
  <Card title="Routes" flush fill>
    {#snippet actions()}
      <Tabs label="Route" choices={filterChoices} bind:value={routeFilter} />
      <ExportMenu formats={['html', ...TABLE_FORMATS]} onexport={exportTriage} />
    {/snippet}
    <DataTable label="Routed prompts" {columns} {rows} empty="No row takes this route." />
  </Card>
</div>

<style>
  .plot {
    display: grid;
    flex: 1;
    min-height: 220px;
  }
  .routes {
    flex: 1;
    min-height: 190px;
  }
  .summary {
    display: grid;
    grid-template-columns: minmax(0, 5fr) minmax(0, 4fr);
    gap: var(--gap);
  }
  h3 {
    font-size: 16px;
    line-height: 1.35;
  }
  label {
    gap: 3px;
  }
</style>
