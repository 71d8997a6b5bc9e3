<!-- @component The embedding model's status bar item. Renders nothing once the model is ready. -->
<script lang="ts">
  import Button from '../components/Button.svelte';
  import Progress from '../components/Progress.svelte';
  import { callOperation } from '../rpc/client.ts';
  import { status } from '../state/status.svelte.ts';

  const { model } = $derived(status);
</script>

{#if model.state === 'downloading'}
  <Progress
    inline
    status={{ step: 'Downloading the embedding model', done: model.done, total: model.total }}
  />
{:else if model.state === 'loading'}
  <span>Loading the embedding model…</span>
{:else if model.state === 'failed'}
  <span class="failed truncate" title={model.message}>The embedding model is not available</span>
  <Button small onclick={() => callOperation('model.load', { repair: true })}>Retry</Button>
{/if}

<style>
  .failed {
    color: var(--danger);
  }
</style>
