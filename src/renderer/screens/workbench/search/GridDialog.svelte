<script lang="ts">
  import { PARAMETER_NAMES, PARAMETERS } from '../../../../core/scoring/parameters.ts';
  import {
    MAX_GRID_POINTS,
    countGridPoints,
    getGridValues,
    createGridValuesSchema,
    type Grid,
    parseGridValues,
  } from '../../../../core/tuning/grid.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import Field from '../../../components/Field.svelte';
  import { formatCount } from '../../../text/format.ts';

  interface Props {
    grid: Grid;
    onclose: () => void;
  }

  let { grid = $bindable(), onclose }: Props = $props();

  const inputTexts = $state(PARAMETER_NAMES.map((name) => getGridValues(grid, name).join(', ')));
  const parsed = $derived(
    PARAMETER_NAMES.map((name, index) =>
      createGridValuesSchema(name, 'Each value').safeParse(parseGridValues(name, inputTexts[index])),
    ),
  );
  const editedGrid: Grid = $derived(
    Object.fromEntries(PARAMETER_NAMES.map((name, index) => [name, parsed[index].data])),
  );
  const pointCount = $derived(countGridPoints(editedGrid));
  const isValid = $derived(pointCount <= MAX_GRID_POINTS && parsed.every(({ success }) => success));

  function applyGrid() {
    grid = editedGrid;
    onclose();
  }
</script>

<Dialog title="Edit the grid" width="560px" {onclose} onsubmit={applyGrid}>
  <p class="muted">
    List the values to try, with spaces or commas between them. Every combination is a point.
  </p>
  <div>
    {#each PARAMETER_NAMES as name, index (name)}
      <Field
        label={PARAMETERS[name].label}
        error={parsed[index].error?.issues[0].message}
        hint={/\d,\d/.test(inputTexts[index]) ? `Read as ${parsed[index].data?.join(', ')}` : undefined}
      >
        <input bind:value={inputTexts[index]} aria-invalid={!parsed[index].success} />
      </Field>
    {/each}
  </div>
  {#snippet actions()}
    <p class="muted grow" role="status">
      {formatCount(pointCount, 'point')}{pointCount > MAX_GRID_POINTS
        ? `; the limit is ${formatCount(MAX_GRID_POINTS)}`
        : ''}
    </p>
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={!isValid}>Use this grid</Button>
  {/snippet}
</Dialog>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
  }
</style>
