<!-- @component The map's dots, with panning, zooming, hovering and selecting, by pointer and by keyboard. -->
<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import SquareDashed from '@lucide/svelte/icons/square-dashed-mouse-pointer';
  import { pointer, select } from 'd3-selection';
  import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
  import { untrack } from 'svelte';
  import type { Point, Region } from '../../../../core/explore/placement.ts';
  import Button from '../../../components/Button.svelte';
  import { theme } from '../../../theme/theme.svelte.ts';
  import type { Explorer } from '../explorer.svelte.ts';
  import type { Coloring } from './coloring.ts';
  import { fillImage, paintDots, computeDotRadius, type DotLayer } from './dots.ts';
  import HoverCard from './HoverCard.svelte';
  import { computeDomainLabels } from './labels.ts';
  import MapOverlay, { type PromptMarker } from './MapOverlay.svelte';
  import type { MapScene } from './export-image.ts';
  import { getPoint, findNearestRow, toMapCoordinates, toScreenCoordinates, type MapView } from './view.ts';

  interface Props {
    explorer: Explorer;
    points: Float32Array;
    colouring: Coloring;
    prompt?: PromptMarker;
  }

  const { explorer, points, colouring, prompt }: Props = $props();

  const MARGIN_PX = 18;
  const HOVER_RADIUS_PX = 12;
  const PAN_STEP_PX = 60;

  let canvas: HTMLCanvasElement;
  let overlay: SVGSVGElement | undefined = $state();
  let width = $state(0);
  let height = $state(0);
  let transform = $state.raw(zoomIdentity);
  let isSelecting = $state(false);
  let isPointerInside = $state(false);
  let dragRegion: Region | undefined = $state.raw();

  /** The view that fits the whole map, centered. */
  const fittedView: MapView = $derived.by(() => {
    const scale = Math.max(1, Math.min(width, height) - 2 * MARGIN_PX);
    return { width, height, scale, left: (width - scale) / 2, top: (height - scale) / 2 };
  });
  const view: MapView = $derived({
    ...fittedView,
    scale: fittedView.scale * transform.k,
    left: transform.applyX(fittedView.left),
    top: transform.applyY(fittedView.top),
  });
  const labels = $derived([
    ...computeDomainLabels(explorer.catalog, points),
    ...(explorer.layout.value?.topics ?? []),
  ]);
  const hoveredPoint = $derived(
    explorer.hoveredRow === undefined ? undefined : getPoint(points, explorer.hoveredRow),
  );

  const layers: DotLayer[] = $derived.by(() => {
    const { allRows, filteredRows } = explorer;
    const colors = colouring.legend.map(({ color }) => color);
    // Uses the geometric mean of the two row counts, so that a few filtered dots stand out and a dense cluster of
    // them does not merge.
    const radius = computeDotRadius(Math.sqrt(allRows.length * filteredRows.length), view);
    const highlightedLayer: DotLayer = {
      rows: filteredRows,
      colors,
      getGroupIndex: colouring.getGroupIndex,
      radius,
      opacity: 0.72,
    };
    if (filteredRows.length === allRows.length) return [highlightedLayer];
    return [
      {
        rows: allRows,
        colors: [theme.colors.border],
        getGroupIndex: () => 0,
        radius: computeDotRadius(allRows.length, view),
        opacity: 1,
      },
      highlightedLayer,
    ];
  });

  let image: ImageData | undefined;
  $effect(() => {
    // A hidden screen has zero width and height.
    if (width === 0 || height === 0) return;
    const [frameView, frameLayers, framePoints, { surface }] = [view, layers, points, theme.colors];
    const frameId = requestAnimationFrame(() => {
      const pixelRatio = Math.min(2, devicePixelRatio);
      const size = {
        width: Math.round(frameView.width * pixelRatio),
        height: Math.round(frameView.height * pixelRatio),
      };
      if (image?.width !== size.width || image.height !== size.height) {
        image = new ImageData(size.width, size.height);
        Object.assign(canvas, size);
      }
      fillImage(image, surface);
      for (const layer of frameLayers) paintDots(image, pixelRatio, frameView, framePoints, layer);
      canvas.getContext('2d')?.putImageData(image, 0, 0);
    });
    return () => cancelAnimationFrame(frameId);
  });

  const isSelectionGesture = (event: MouseEvent) => isSelecting || event.shiftKey;
  const zoomBehavior = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([0.6, 200])
    .clickDistance(3)
    .filter((event: MouseEvent) => event.type === 'wheel' || (!event.button && !isSelectionGesture(event)))
    .on('zoom', (event: D3ZoomEvent<HTMLCanvasElement, unknown>) => (transform = event.transform));
  $effect(() => void select(canvas).call(zoomBehavior));

  const zoomBy = (zoomFactor: number) => zoomBehavior.scaleBy(select(canvas), zoomFactor);
  const panBy = (x: number, y: number) =>
    zoomBehavior.translateBy(
      select(canvas),
      (x * PAN_STEP_PX) / transform.k,
      (y * PAN_STEP_PX) / transform.k,
    );
  const resetZoom = () => zoomBehavior.transform(select(canvas), zoomIdentity);

  /** Centers the view on `point` (map coordinates) at `zoomFactor`. Returns false while the map has zero size. */
  export function centerOn(point: Point, zoomFactor: number): boolean {
    if (width === 0 || height === 0) return false;
    const [x, y] = toScreenCoordinates(fittedView, point);
    zoomBehavior.transform(
      select(canvas),
      zoomIdentity
        .translate(width / 2, height / 2)
        .scale(zoomFactor)
        .translate(-x, -y),
    );
    return true;
  }

  // Keeps the center point fixed when the window or the legend is resized.
  let lastFittedView: MapView | undefined;
  $effect(() => {
    if (width === 0 || height === 0) return;
    const previousView = lastFittedView;
    lastFittedView = fittedView;
    untrack(() => {
      if (previousView)
        centerOn(
          toMapCoordinates(previousView, transform.invert([previousView.width / 2, previousView.height / 2])),
          transform.k,
        );
    });
  });

  export const getScene = (): MapScene | undefined => overlay && { view, points, layers, overlay };

  const KEY_HANDLERS: Partial<Record<string, () => void>> = {
    ArrowLeft: () => panBy(1, 0),
    ArrowRight: () => panBy(-1, 0),
    ArrowUp: () => panBy(0, 1),
    ArrowDown: () => panBy(0, -1),
    '+': () => zoomBy(1.5),
    '=': () => zoomBy(1.5),
    '-': () => zoomBy(1 / 1.5),
    '0': resetZoom,
    Enter: () =>
      (explorer.region = [toMapCoordinates(view, [0, 0]), toMapCoordinates(view, [width, height])]),
    Escape: () => (explorer.region = undefined),
  };

  function onkeydown(event: KeyboardEvent) {
    const handleKey = KEY_HANDLERS[event.key];
    if (!handleKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    handleKey();
  }

  function onpointerdown(event: PointerEvent) {
    if (event.button !== 0 || !isSelectionGesture(event)) return;
    canvas.setPointerCapture(event.pointerId);
    const corner = toMapCoordinates(view, pointer(event));
    dragRegion = [corner, corner];
    explorer.hoveredRow = undefined;
  }

  function onpointermove(event: PointerEvent) {
    isPointerInside = true;
    if (dragRegion) dragRegion = [dragRegion[0], toMapCoordinates(view, pointer(event))];
    else if (event.buttons === 0)
      explorer.hoveredRow = findNearestRow(
        view,
        points,
        explorer.filteredRows,
        pointer(event),
        HOVER_RADIUS_PX,
      );
  }

  function onpointerup() {
    if (!dragRegion) return;
    const [[x0, y0], [x1, y1]] = dragRegion;
    explorer.region = Math.hypot(x1 - x0, y1 - y0) * view.scale > 4 ? dragRegion : undefined;
    dragRegion = undefined;
    isSelecting = false;
  }

  function onpointerleave() {
    isPointerInside = false;
    explorer.hoveredRow = undefined;
  }
</script>

<div class="map" bind:clientWidth={width} bind:clientHeight={height}>
  <!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role -->
  <canvas
    bind:this={canvas}
    class={{ isSelecting, isOnDot: hoveredPoint }}
    role="application"
    tabindex="0"
    aria-label="Map of the questions. Arrow keys pan, plus and minus zoom, 0 shows all, Enter selects what is in view and Escape clears that."
    onclick={() => (explorer.openedRow = explorer.hoveredRow)}
    {onkeydown}
    {onpointerdown}
    {onpointermove}
    {onpointerup}
    {onpointerleave}
  ></canvas>
  <MapOverlay
    bind:element={overlay}
    {view}
    {labels}
    region={dragRegion ?? explorer.region}
    {prompt}
    hovered={hoveredPoint}
  />
  <div class="tools">
    <Button
      small
      variant={isSelecting ? 'primary' : 'normal'}
      icon={SquareDashed}
      label="Select an area (or drag with Shift)"
      aria-pressed={isSelecting}
      onclick={() => (isSelecting = !isSelecting)}
    />
    <Button small icon={Plus} label="Zoom in" onclick={() => zoomBy(2)} />
    <Button small icon={Minus} label="Zoom out" onclick={() => zoomBy(0.5)} />
    <Button small icon={Maximize} label="Show the whole map" onclick={resetZoom} />
  </div>
  {#if isPointerInside && hoveredPoint && explorer.hoveredRow !== undefined}
    <HoverCard {explorer} row={explorer.hoveredRow} place={toScreenCoordinates(view, hoveredPoint)} {view} />
  {/if}
</div>

<style>
  .map {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden;
  }
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    outline-offset: -2px;
    cursor: grab;
  }
  .isOnDot {
    cursor: pointer;
  }
  .isSelecting {
    cursor: crosshair;
  }
  .tools {
    position: absolute;
    top: 4px;
    right: 12px;
    display: grid;
    gap: 4px;
  }
</style>
