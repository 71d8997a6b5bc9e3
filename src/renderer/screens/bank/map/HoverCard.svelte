<script lang="ts">
  import type { Point } from '../../../../core/explore/placement.ts';
  import { formatScore } from '../../../text/format.ts';
  import type { Explorer } from '../explorer.svelte.ts';
  import type { MapView } from './view.ts';

  interface Props {
    explorer: Explorer;
    row: number;
    /** Screen position of the row's dot, in CSS pixels. */
    place: Point;
    view: MapView;
  }

  const { explorer, row, place, view }: Props = $props();
  const WIDTH_PX = 280;
  const { sources, source, domains, domain, difficulty } = $derived(explorer.catalog);
  const isBelow = $derived(place[1] < view.height / 2);
</script>

<div
  class="stack tight small"
  role="tooltip"
  style:width="{WIDTH_PX}px"
  style:left="{Math.max(8, Math.min(view.width - WIDTH_PX - 8, place[0] - WIDTH_PX / 2))}px"
  style:top={isBelow ? `${place[1] + 14}px` : undefined}
  style:bottom={isBelow ? undefined : `${view.height - place[1] + 14}px`}
>
  <p class="text" dir="auto">{explorer.texts.getExcerpt(row)?.text ?? '…'}</p>
  <p class="row muted">
    <span class="grow truncate">{sources[source[row]]} · {domains[domain[row]]}</span>
    <span class="number">difficulty {formatScore(difficulty[row])}</span>
  </p>
</div>

<style>
  div {
    position: absolute;
    padding: 8px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    pointer-events: none;
  }
  .text {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
</style>
