<!-- @component One side of a diff, with its changed segments highlighted. -->
<script lang="ts">
  import { isChangedSegment, type DiffSegment } from '../../../core/variations/prompt-diff.ts';

  interface Props {
    segments: readonly DiffSegment[];
    side: keyof DiffSegment;
  }

  const { segments, side }: Props = $props();
</script>

{#each segments as segment, index (index)}{#if !isChangedSegment(segment)}{segment[
      side
    ]}{:else if segment[side]}<svelte:element this={side === 'first' ? 'del' : 'ins'} class={side}>
      {segment[side]}
    </svelte:element>{/if}{/each}

<style>
  .first,
  .second {
    border-radius: 3px;
    background: color-mix(in srgb, var(--accent) 20%, transparent);
    text-decoration: none;
  }
  .first {
    background: color-mix(in srgb, var(--warning) 20%, transparent);
  }
</style>
