<!-- @component A column of labeled values, each with an optional color swatch or bar. -->
<script lang="ts" module>
  export interface BreakdownLine {
    label: string;
    help: string;
    valueText: string;
    color?: string;
    /** Signed bar length in [-1, 1], drawn from the center of the axis. */
    bar?: number;
  }
</script>

<script lang="ts">
  import Tooltip from '../../components/Tooltip.svelte';

  interface Props {
    lines: BreakdownLine[];
  }

  const { lines }: Props = $props();
</script>

<dl class="small">
  {#each lines as { label, help, valueText, color, bar } (label)}
    <div class="row">
      <dt class="row grow">
        {#if color}<span class="swatch" style:background={color}></span>{/if}
        <Tooltip text={help}>{label}</Tooltip>
      </dt>
      <dd class="row">
        {#if bar !== undefined}
          <span class="axis">
            <span style:left="{50 + Math.min(0, bar) * 50}%" style:width="{Math.abs(bar) * 50}%"></span>
          </span>
        {/if}
        <span class="number">{valueText}</span>
      </dd>
    </div>
  {/each}
</dl>

<style>
  div {
    min-height: 22px;
  }
  .swatch {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 2px;
  }
  .number {
    min-width: 38px;
    font-weight: 500;
  }
  .axis {
    position: relative;
    width: clamp(70px, 9cqw, 130px);
    height: 22px;
    background: linear-gradient(var(--border-strong) 0 0) center / 1px 100% no-repeat;
  }
  .axis span {
    position: absolute;
    top: 7px;
    height: 8px;
    border-radius: 2px;
    background: var(--calibrated);
  }
</style>
