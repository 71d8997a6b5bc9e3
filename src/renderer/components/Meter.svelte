<!-- @component Shows `value`, a fraction in [0, 1], as text and a small bar. -->
<script lang="ts">
  import { formatScore } from '../text/format.ts';

  interface Props {
    value: number;
    text?: string;
    colour?: string;
  }

  const { value, text = formatScore(value), colour = 'var(--baseline)' }: Props = $props();
</script>

<span class="row">
  <span class="number">{text}</span>
  <span class="track grow"><span style:width="{value * 100}%" style:background={colour}></span></span>
</span>

<style>
  .number {
    min-width: 4ch;
  }
  .track {
    display: flex;
    height: 5px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--hover);
  }
</style>
