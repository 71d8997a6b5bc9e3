<script lang="ts" module>
  export interface PlotPoint {
    trace: number;
    index: number;
  }
</script>

<script lang="ts">
  import type { PlotlyHTMLElement } from 'plotly.js';
  import ErrorNotice from '../components/ErrorNotice.svelte';
  import ExportMenu from '../components/ExportMenu.svelte';
  import { saveBlob } from '../rpc/platform.ts';
  import { LatestTask } from '../state/latest-task.svelte.ts';
  import { buildFileName } from '../text/format.ts';
  import { theme } from '../theme/theme.svelte.ts';
  import { buildFigureSpec, type Figure } from './figure.ts';
  import { dataUrlToBlob, renderFigureImage, loadPlotly } from './plotly.ts';

  interface Props {
    /** The plot's accessible name, also used for the exported image's file name. */
    title: string;
    /** Redrawn whenever reactive state that it reads changes. */
    figure: Figure;
    /** A CSS height. */
    height?: string;
    onpoint?: (point: PlotPoint) => void;
  }

  const { title, figure, height = '260px', onpoint }: Props = $props();

  let canvas: HTMLElement;
  let size = $state({ width: 0, height: 0 });
  let plot: PlotlyHTMLElement | undefined;
  const plotly = new LatestTask<Awaited<ReturnType<typeof loadPlotly>>>();
  void plotly.run(loadPlotly);

  $effect(() => {
    // Plots on a hidden screen have zero width; rendering is deferred until it is shown.
    if (!plotly.value || size.width === 0) return;
    const { data, layout } = buildFigureSpec(figure, theme.colors);
    const config = { displayModeBar: false, showTips: false, doubleClick: false } as const;
    void plotly.value.react(canvas, data, { ...layout, ...size }, config).then(attachClickListener);
  });

  $effect(() => () => plot && plotly.value?.purge(plot));

  function attachClickListener(plotElement: PlotlyHTMLElement) {
    if (plot) return;
    plot = plotElement;
    plot.on('plotly_click', ({ points: [point] }) =>
      onpoint?.({ trace: point.curveNumber, index: point.pointIndex }),
    );
  }

  async function exportImage(format: 'png' | 'svg') {
    await saveBlob(
      buildFileName(title, format),
      dataUrlToBlob(await renderFigureImage(figure, { format, ...size })),
    );
  }
</script>

<ErrorNotice error={plotly.error} onretry={plotly.retry} />
<div class="plot" style:height bind:clientWidth={size.width} bind:clientHeight={size.height}>
  <div class={['canvas', { clickable: onpoint }]} role="img" aria-label={title} bind:this={canvas}></div>
  <span class="save">
    <ExportMenu label="Save “{title}” as an image" formats={['png', 'svg']} onexport={exportImage} />
  </span>
</div>

<style>
  .plot {
    position: relative;
    min-width: 0;
  }
  .canvas {
    position: absolute;
    inset: 0;
    overflow: hidden;
  }
  .clickable :global(.nsewdrag) {
    cursor: pointer;
  }
  .save {
    position: absolute;
    top: 0;
    right: 0;
  }
</style>
