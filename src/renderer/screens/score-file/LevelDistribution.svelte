<!-- @component Prompt count per risk level. Each level is a button that toggles a filter. -->
<script lang="ts">
  import { RISK_LEVELS, type Risk } from '../../../core/scoring/risk.ts';
  import RiskBadge from '../../components/RiskBadge.svelte';
  import { formatCount, formatPercent } from '../../text/format.ts';

  interface Props {
    counts: number[];
    chosen: readonly string[];
    ontoggle: (level: Risk) => void;
  }

  const { counts, chosen, ontoggle }: Props = $props();
  const total = $derived(
    Math.max(
      1,
      counts.reduce((a, b) => a + b, 0),
    ),
  );
</script>

<div class="spread" role="group" aria-label="Spread of levels. Each one filters the table.">
  {#each RISK_LEVELS as level, index (level)}
    <button type="button" aria-pressed={chosen.includes(level)} onclick={() => ontoggle(level)}>
      <span class="row">
        <span class="grow"><RiskBadge risk={level} /></span>
        <span class="number muted small">{formatPercent(counts[index] / total)}</span>
      </span>
      <span class="count">{formatCount(counts[index])}</span>
      <span class="track">
        <span style:width="{(100 * counts[index]) / total}%" style:background="var(--{level.toLowerCase()})"
        ></span>
      </span>
    </button>
  {/each}
</div>

<style>
  .spread {
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 1fr));
    gap: 10px;
  }
  button {
    display: grid;
    gap: 3px;
    padding: 10px 12px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  button:hover {
    border-color: var(--border-strong);
  }
  button[aria-pressed='true'] {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
  .count {
    font-size: 19px;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
  .track {
    display: flex;
    height: 5px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--sunken);
  }
</style>
