<!-- @component A row of metrics, each a large value above its label. -->
<script lang="ts">
  interface Props {
    figures: readonly [label: string, valueText: string][];
  }

  const { figures }: Props = $props();
</script>

<dl>
  {#each figures as [label, valueText] (label)}
    <div>
      <dt class="muted small">{label}</dt>
      <dd>{valueText}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 28px;
  }
  div {
    display: flex;
    flex-direction: column-reverse;
  }
  dd {
    font-size: 19px;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    line-height: 1.25;
  }
</style>
