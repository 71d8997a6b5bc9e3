<!-- @component Shows `risk` as its name, a number of filled bars and a color. -->
<script lang="ts">
  import { RISK_LEVELS, type Risk } from '../../core/scoring/risk.ts';

  interface Props {
    risk: Risk;
    large?: boolean;
    /** Shows the level without its color, for a level that must not look reassuring. */
    neutral?: boolean;
    /** Shows no level, for a verdict with low confidence. */
    unknown?: boolean;
  }

  const { risk, large = false, neutral = false, unknown = false }: Props = $props();
  const rank = $derived(unknown ? -1 : RISK_LEVELS.indexOf(risk));
</script>

<span
  class={['badge', { large }]}
  style:color="var(--{neutral || unknown ? 'text-muted' : risk.toLowerCase()})"
>
  <svg viewBox="0 0 14 10" aria-hidden="true">
    {#each RISK_LEVELS as level, index (level)}
      <rect
        x={index * 3}
        y={7 - index * 1.75}
        width="2"
        height={3 + index * 1.75}
        rx="0.6"
        opacity={index <= rank ? 1 : 0.25}
      />
    {/each}
  </svg>{unknown ? 'UNKNOWN' : risk}
</span>

<style>
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 0.5em;
    padding: 0.1em 0.65em;
    border-radius: 0.5em;
    background: color-mix(in srgb, currentcolor 11%, var(--surface));
    font-size: 11px;
    font-weight: 650;
    letter-spacing: 0.015em;
    line-height: 1.7;
    vertical-align: middle;
  }
  .large {
    font-size: 14px;
  }
  svg {
    width: 1.3em;
    fill: currentcolor;
  }
</style>
