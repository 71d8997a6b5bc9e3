<!-- @component SVG layer above the dots: labels, the selected region, the Assess screen's prompt and the hovered row. -->
<script lang="ts" module>
  import type { Point, Region } from '../../../../core/explore/placement.ts';

  export interface PromptMarker {
    position: Point;
    neighbors: Point[];
  }
</script>

<script lang="ts">
  import { theme } from '../../../theme/theme.svelte.ts';
  import { layOutLabels, type MapLabel } from './labels.ts';
  import { toScreenCoordinates, type MapView } from './view.ts';

  interface Props {
    view: MapView;
    labels: MapLabel[];
    region?: Region;
    prompt?: PromptMarker;
    hovered?: Point;
    element?: SVGSVGElement;
  }

  let { view, labels, region, prompt, hovered, element = $bindable() }: Props = $props();
  const { text, surface, accent, onAccent } = $derived(theme.colors);
</script>

<svg
  bind:this={element}
  width={view.width}
  height={view.height}
  aria-hidden="true"
  font-size="12"
  font-weight="600"
  text-anchor="middle"
>
  <g
    fill={text}
    stroke={surface}
    stroke-width="3.5"
    stroke-opacity="0.85"
    stroke-linejoin="round"
    paint-order="stroke"
  >
    {#each layOutLabels(labels, view) as label, index (index)}
      <text
        x={label.place[0]}
        y={label.place[1] + 4}
        font-size={label.span ? 11 : 12.5}
        font-weight={label.span ? 450 : 650}
      >
        {label.text}
      </text>
    {/each}
  </g>
  {#if region}
    {const [[x0, y0], [x1, y1]] = $derived(region.map((corner) => toScreenCoordinates(view, corner)))}
    <path
      d="M{x0} {y0}H{x1}V{y1}H{x0}Z"
      fill={accent}
      fill-opacity="0.06"
      stroke={accent}
      stroke-width="1.5"
    />
  {/if}
  {#if prompt}
    {const [x, y] = $derived(toScreenCoordinates(view, prompt.position))}
    <g stroke={accent} fill="none" stroke-width="1.5">
      {#each prompt.neighbors as neighbor, index (index)}
        {const [cx, cy] = $derived(toScreenCoordinates(view, neighbor))}
        <path d="M{x} {y}L{cx} {cy}" stroke-opacity="0.55" />
        <circle {cx} {cy} r="6" />
      {/each}
    </g>
    <g transform="translate({x} {y})" fill={accent}>
      <path d="M0 -8 8 0 0 8 -8 0Z" stroke={surface} stroke-width="2" />
      <rect x="-44" y="-35" width="88" height="22" rx="11" />
      <text y="-20" fill={onAccent}>Your prompt</text>
    </g>
  {/if}
  {#if hovered}
    {const [cx, cy] = $derived(toScreenCoordinates(view, hovered))}
    <circle {cx} {cy} r="7" fill="none" stroke={surface} stroke-width="5" />
    <circle {cx} {cy} r="7" fill="none" stroke={text} stroke-width="2" />
  {/if}
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
</style>
