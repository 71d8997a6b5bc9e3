<script lang="ts">
  import type { TuningMetricName } from '../../../core/tuning/bank-metrics.ts';
  import { formatMetricChange } from './metric-format.ts';

  interface Props {
    name: TuningMetricName;
    value: number | null;
    reference: number | null | undefined;
  }

  const { name, value, reference }: Props = $props();
  const change = $derived(formatMetricChange(name, value, reference));
</script>

{#if change}
  <span class="number small" style:color={change.isBetter ? 'var(--good)' : 'var(--danger)'}>
    {change.text}
    {change.isBetter ? 'better' : 'worse'}
  </span>
{/if}
