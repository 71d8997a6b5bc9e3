<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { TuningMetricName, TuningMetrics } from '../../../../core/tuning/bank-metrics.ts';
  import Term from '../../../components/Term.svelte';
  import MetricChange from '../MetricChange.svelte';
  import { formatBankMetric } from '../metric-format.ts';

  interface Props {
    name: TuningMetricName;
    now: TuningMetrics;
    pinned: TuningMetrics | undefined;
    /** Rendered instead of the value while the metric is null. */
    children?: Snippet;
  }

  const { name, now, pinned, children }: Props = $props();
</script>

<div>
  <dt class="muted small truncate"><Term {name} /></dt>
  <dd class="row">
    {#if now[name] === null && children}
      <div class="grow">{@render children()}</div>
    {:else}
      <strong class="number">{formatBankMetric(name, now[name])}</strong>
      <MetricChange {name} value={now[name]} reference={pinned?.[name]} />
    {/if}
  </dd>
</div>

<style>
  div {
    min-width: 0;
  }
  dd {
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 6px;
    min-height: 24px;
  }
  strong {
    font-size: var(--figure-size, 18px);
    line-height: 1.33;
    letter-spacing: -0.01em;
  }
</style>
