<!-- @component Renders the value of a `LatestTask`, or its error or progress. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import type { LatestTask } from '../state/latest-task.svelte.ts';
  import ErrorNotice from './ErrorNotice.svelte';
  import Progress from './Progress.svelte';

  interface Props {
    from: LatestTask<Value>;
    /** Progress label shown until the task reports its own, such as "Loading the question". */
    step?: string;
    children: Snippet<[Value & (NonNullable<unknown> | null)]>;
  }

  const { from, step = 'Loading', children }: Props = $props();
</script>

{#if from.error}
  <ErrorNotice error={from.error} onretry={from.retry} />
{:else if from.value !== undefined}
  {@render children(from.value)}
{:else if from.isLoading}
  <div><Progress status={from.progress ?? { step }} /></div>
{/if}

<style>
  div {
    width: min(100%, 360px);
    margin: auto;
    padding: 36px 20px;
    /* Most loads end before anyone could read this. */
    animation: wait 0.2s step-end;
  }
  @keyframes wait {
    from {
      opacity: 0;
    }
  }
</style>
