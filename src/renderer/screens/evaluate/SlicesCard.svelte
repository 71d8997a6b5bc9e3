<script lang="ts">
  import { SLICE_NAME_GETTERS } from '../../../core/evaluation/prediction.ts';
  import { METRIC_NAMES, type MetricName, type Run, type Slice } from '../../../core/evaluation/run.ts';
  import { SCORERS } from '../../../core/scoring/scorers/index.ts';
  import Card from '../../components/Card.svelte';
  import { buildChoices } from '../../components/choice.ts';
  import DataTable from '../../components/DataTable.svelte';
  import Select from '../../components/Select.svelte';
  import type { Column } from '../../components/table.ts';
  import { capitalize, formatCount, formatPercent, formatScore } from '../../text/format.ts';
  import { GLOSSARY } from '../../text/glossary.ts';
  import { SCORER_LABELS, formatSliceName } from './run-text.ts';

  interface Props {
    run: Run;
    onopen: (slice: Slice) => void;
  }

  const { run, onopen }: Props = $props();
  let metric: MetricName = $state('auroc');

  function buildNumericColumn(
    label: string,
    getValue: (slice: Slice) => number | null,
    formatValue: (value: number | null) => string,
  ): Column<Slice> {
    return {
      key: label,
      label,
      numeric: true,
      width: '11.5%',
      value: getValue,
      text: (slice) => formatValue(getValue(slice)),
    };
  }

  const columns: Column<Slice>[] = $derived([
    { key: 'name', label: 'Slice', value: formatSliceName },
    {
      key: 'kind',
      label: 'Kind',
      width: '104px',
      value: ({ kind }) => (kind in SLICE_NAME_GETTERS ? capitalize(kind) : 'Other'),
    },
    buildNumericColumn(
      'Questions',
      ({ questions }) => questions,
      (count) => formatCount(count ?? 0),
    ),
    buildNumericColumn('Hard', ({ hardShare: hardFraction }) => hardFraction, formatPercent),
    ...SCORERS.map((scorer) =>
      buildNumericColumn(
        SCORER_LABELS[scorer],
        (slice) => slice[scorer][metric],
        (value) => formatScore(value, 3),
      ),
    ),
    {
      ...buildNumericColumn('Coverage', ({ calibrated }) => calibrated.coverage, formatPercent),
      term: 'coverage',
    },
  ]);
</script>

<Card title="Slices" note="Open one for its questions" flush>
  {#snippet actions()}
    <Select
      label="Metric"
      bind:value={metric}
      choices={buildChoices(METRIC_NAMES, (name) => GLOSSARY[name][0])}
    />
  {/snippet}
  <DataTable label="Slices" {columns} rows={run.slices} maxHeight="480px" {onopen} />
</Card>
