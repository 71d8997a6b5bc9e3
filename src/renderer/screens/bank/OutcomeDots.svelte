<!-- @component One dot per model outcome on `row`, by descending ability: filled for a failure, hollow for a pass. With too many for dots, a bar of the failed share. -->
<script lang="ts">
  import { countOutcomes, isFailure } from '../../../core/explore/catalog.ts';
  import type { Explorer } from './explorer.svelte.ts';

  interface Props {
    explorer: Explorer;
    row: number;
  }

  const { explorer, row }: Props = $props();
  const MAX_DOT_COUNT = 24;
  const { answered: answeredCount, failed: failedCount } = $derived(
    countOutcomes(explorer.catalog.outcomes, row),
  );
  const dots = $derived.by(() => {
    const { models, start, model, score } = explorer.catalog.outcomes;
    const getRank = (name: string) => explorer.modelRanks.get(name) ?? -1;
    return Array.from(model.subarray(start[row], start[row + 1]), (modelIndex, offset) => ({
      name: models[modelIndex],
      failed: isFailure(score[start[row] + offset]),
    })).sort((a, b) => getRank(a.name) - getRank(b.name));
  });
</script>

{#if answeredCount > 0}
  <p class="small">{failedCount} of {answeredCount}</p>
  <p class="dots" aria-hidden="true">
    {#if answeredCount > MAX_DOT_COUNT}
      <span class="bar" style:--share="{(100 * failedCount) / answeredCount}%"></span>
    {:else}
      {#each dots as { name, failed } (name)}<span
          class={{ failed }}
          title="{explorer.getModelLabel(name)}: {failed ? 'failed' : 'passed'}"
        ></span>{/each}
    {/if}
  </p>
{:else}
  <span class="muted">–</span>
{/if}

<style>
  p {
    font-variant-numeric: tabular-nums;
    line-height: 1.3;
  }
  .dots {
    display: flex;
    gap: 1.5px;
    margin-top: 3px;
  }
  .dots span {
    flex: 0 1 7px;
    height: 8px;
    border-radius: 2px;
    box-shadow: inset 0 0 0 1px var(--border-strong);
  }
  .dots .bar {
    flex: 1;
    background: linear-gradient(to right, var(--danger) var(--share), transparent 0);
  }
  .dots .failed {
    background: var(--danger);
    box-shadow: none;
  }
</style>
