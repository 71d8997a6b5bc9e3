<!-- @component The trade-off between fitting the suite and ranking the bank, as a plot and a table. -->
<script lang="ts">
  import type { ScoringParameters } from '../../../../core/scoring/parameters.ts';
  import { FITTED_PARAMETER_NAMES } from '../../../../core/suites/fit-candidates.ts';
  import {
    type FitObjectiveName,
    type SuiteFit,
    FIT_OBJECTIVES,
    type FrontierPoint,
  } from '../../../../core/suites/fit-result.ts';
  import { TUNING_METRIC_LABELS } from '../../../../core/tuning/bank-metrics.ts';
  import Card from '../../../components/Card.svelte';
  import DataTable from '../../../components/DataTable.svelte';
  import type { Column } from '../../../components/table.ts';
  import type { Figure } from '../../../plot/figure.ts';
  import Plot from '../../../plot/Plot.svelte';
  import { formatCount } from '../../../text/format.ts';
  import PartitionSelect from '../bank/PartitionSelect.svelte';
  import { formatBankMetric } from '../metric-format.ts';
  import { SHORT_PARAMETER_LABELS } from '../search/search-tables.ts';
  import { type WorkbenchState, areParametersEqual } from '../workbench-state.svelte.ts';

  interface Props {
    desk: WorkbenchState;
    objective: FitObjectiveName;
    cost: NonNullable<SuiteFit['cost']>;
    onload: (parameters: ScoringParameters) => void;
  }

  const { desk, objective, cost, onload }: Props = $props();
  const { metricLabel, format, isHigherBetter } = $derived(FIT_OBJECTIVES[objective]);
  /** The points of each trace. */
  const traces = $derived([cost.frontier, [cost.defaults]]);

  const isLoaded = ({ parameters }: FrontierPoint) =>
    areParametersEqual(parameters, desk.settings.parameters);
  const getPointLabel = (point: FrontierPoint) =>
    point === cost.defaults ? 'Defaults' : point === cost.frontier[0] ? 'Best fit' : '';

  const figure: Figure = (colors) => ({
    data: traces.map((points, trace) => {
      const color = trace === 0 ? colors.adaptive : colors.baseline;
      return {
        type: 'scatter',
        mode: 'text+lines+markers',
        x: points.map(({ value }) => value),
        y: points.map(({ bank }) => bank.auroc),
        text: points.map(getPointLabel),
        textposition: trace === 0 ? 'top right' : 'bottom center',
        cliponaxis: false,
        customdata: points.map(({ value }) => format(value)),
        hovertemplate: `${metricLabel} %{customdata}<br>Bank AUROC %{y:.3f}<extra></extra>`,
        line: { color, width: 1.5 },
        marker: {
          color,
          size: 10,
          line: { color: colors.text, width: points.map((point) => (isLoaded(point) ? 2.5 : 0)) },
        },
      };
    }),
    layout: {
      showlegend: false,
      hovermode: 'closest',
      margin: { r: 56, t: 24 },
      xaxis: {
        title: { text: `${metricLabel} on the fitted cases (right is better)` },
        ...(isHigherBetter ? { tickformat: '.1~%' } : { autorange: 'reversed' }),
      },
      yaxis: { title: { text: 'Bank AUROC' } },
    },
  });

  const columns: Column<FrontierPoint>[] = $derived([
    { key: 'label', label: 'Point', width: '82px', text: getPointLabel },
    ...FITTED_PARAMETER_NAMES.map((name) => ({
      key: name,
      label: SHORT_PARAMETER_LABELS[name],
      numeric: true,
      width: name === 'k' ? '30px' : undefined,
      text: ({ parameters }: FrontierPoint) => String(parameters[name]),
    })),
    { key: 'value', label: 'Suite', numeric: true, width: '58px', text: ({ value }) => format(value) },
    ...(['auroc', 'ece'] as const).map((name) => ({
      key: name,
      label: TUNING_METRIC_LABELS[name],
      term: name,
      numeric: true,
      width: name === 'ece' ? '70px' : '58px',
      text: ({ bank }: FrontierPoint) => formatBankMetric(name, bank[name]),
    })),
  ]);
</script>

<Card
  title="What it costs on the bank"
  note="{formatCount(cost.questions, 'question')}. Click a point to load it"
  flush
>
  {#snippet actions()}<PartitionSelect {desk} />{/snippet}
  <div class="plot">
    <Plot
      title="Fit to the suite against the bank’s AUROC"
      {figure}
      height="max(250px, 100vh - 480px)"
      onpoint={({ trace, index }) => onload(traces[trace][index].parameters)}
    />
  </div>
  <div class="points">
    <DataTable
      label="Frontier"
      {columns}
      rows={traces.flat()}
      maxHeight="480px"
      isSelected={isLoaded}
      onopen={({ parameters }) => onload(parameters)}
    />
  </div>
</Card>

<style>
  .plot {
    padding: 0 16px 8px;
  }
  .points :global(tr > :not(:first-child, :last-child)) {
    padding-inline: 4px;
  }
</style>
