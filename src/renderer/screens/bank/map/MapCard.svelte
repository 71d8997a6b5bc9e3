<script lang="ts">
  import type { Filter } from '../../../../core/explore/filter.ts';
  import { interpolateMapPosition } from '../../../../core/explore/placement.ts';
  import Button from '../../../components/Button.svelte';
  import Card from '../../../components/Card.svelte';
  import { buildChoices } from '../../../components/choice.ts';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import ExportMenu from '../../../components/ExportMenu.svelte';
  import Progress from '../../../components/Progress.svelte';
  import Select from '../../../components/Select.svelte';
  import { saveBlob } from '../../../rpc/platform.ts';
  import { assessmentState } from '../../../state/assessment.svelte.ts';
  import { capitalize } from '../../../text/format.ts';
  import { theme } from '../../../theme/theme.svelte.ts';
  import type { Explorer } from '../explorer.svelte.ts';
  import { buildColoring, type ColorBy } from './coloring.ts';
  import MapCanvas from './MapCanvas.svelte';
  import { renderMapImage } from './export-image.ts';
  import { getPoint } from './view.ts';

  interface Props {
    explorer: Explorer;
  }

  const { explorer }: Props = $props();
  const PROMPT_ZOOM = 3;

  let map: MapCanvas | undefined = $state();
  let requestedColorBy: ColorBy = $state('difficulty');

  const { layout, points, scores } = $derived(explorer);
  const colorChoices: ColorBy[] = $derived([
    'difficulty',
    'domain',
    'source',
    ...(scores ? (['outcome'] as const) : []),
  ]);
  const colorBy = $derived(colorChoices.includes(requestedColorBy) ? requestedColorBy : 'difficulty');
  const coloring = $derived(buildColoring(colorBy, explorer.catalog, scores, theme.isDark));

  const prompt = $derived.by(() => {
    const neighbors = assessmentState.current?.neighbors.filter(({ id }) => explorer.findRow(id) >= 0) ?? [];
    if (!points || neighbors.length === 0) return undefined;
    const rows = neighbors.map(({ id }) => explorer.findRow(id));
    return {
      position: interpolateMapPosition(
        points,
        rows,
        neighbors.map(({ similarity }) => similarity),
      ),
      neighbors: rows.map((row) => getPoint(points, row)),
    };
  });

  // The layout job may still be running when the user requests the prompt's position.
  $effect(() => {
    if (explorer.shouldCenterOnPrompt && prompt && map?.centerOn(prompt.position, PROMPT_ZOOM))
      explorer.shouldCenterOnPrompt = false;
  });

  const isFilterApplied = (filter: Filter) =>
    Object.entries(filter).every(([key, value]) => explorer.filter[key as keyof Filter] === value);

  function toggleFilter(filter: Filter) {
    const clearedFilter = Object.fromEntries(Object.keys(filter).map((key) => [key, undefined]));
    Object.assign(explorer.filter, isFilterApplied(filter) ? clearedFilter : filter);
  }

  async function exportImage(format: 'png' | 'svg') {
    const scene = map?.getScene();
    if (scene)
      await saveBlob(
        `bank-map.${format}`,
        await renderMapImage(scene, capitalize(colorBy), coloring, theme.colors, format),
      );
  }
</script>

<Card title="Map" term="map" flush>
  {#snippet actions()}
    <Select
      label="Colour by"
      value={colorBy}
      choices={buildChoices(colorChoices, capitalize)}
      onchange={(by) => (requestedColorBy = by)}
    />
    <ExportMenu
      label="Save the map as an image"
      formats={['png', 'svg']}
      disabled={!points}
      onexport={exportImage}
    />
  {/snippet}
  {#if points}
    <MapCanvas bind:this={map} {explorer} {points} colouring={coloring} {prompt} />
    <div class="legend row wrap small" role="group" aria-label="Legend. Each entry filters by its value.">
      {#each coloring.legend as { label, color, filter }, index (index)}
        <button
          type="button"
          class="row"
          aria-pressed={isFilterApplied(filter)}
          onclick={() => toggleFilter(filter)}
        >
          <span class="swatch" style:background={color}></span><span class="truncate">{label}</span>
        </button>
      {/each}
    </div>
  {:else}
    <div class="waiting stack tight">
      {#if layout.error}
        <ErrorNotice error={layout.error} onretry={layout.retry} />
      {:else if layout.isLoading}
        <Progress status={layout.progress} oncancel={layout.cancel} />
        <p class="muted small">The map is laid out once and then kept. The table works meanwhile.</p>
      {:else}
        <Button onclick={layout.retry}>Lay out the map</Button>
      {/if}
    </div>
  {/if}
</Card>

<style>
  .legend {
    flex: none;
    gap: 0;
    max-height: 134px;
    padding: 6px 10px;
    overflow: auto;
    border-top: 1px solid var(--border);
  }
  button {
    gap: 5px;
    max-width: 180px;
    height: 24px;
    padding: 0 5px;
    border-radius: var(--radius);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--sunken);
  }
  button[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .swatch {
    flex: none;
    width: 9px;
    height: 9px;
    border-radius: 50%;
  }
  .waiting {
    width: min(340px, 85%);
    margin: auto;
  }
</style>
