<!-- @component Shows the embedding model's download progress or load error, either of which blocks scoring. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import Progress from '../../components/Progress.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { openScreen } from '../../state/navigation.svelte.ts';
  import { status } from '../../state/status.svelte.ts';

  const { model } = $derived(status);
</script>

{#if model.state === 'downloading'}
  <Notice>
    <Progress
      status={{
        step: 'Downloading the embedding model, once. Scores appear when it is here.',
        done: model.done,
        total: model.total,
      }}
    />
  </Notice>
{:else if model.state === 'failed'}
  <Notice tone="danger">
    <p class="verbatim">{model.message}</p>
    {#snippet actions()}
      <Button small onclick={() => openScreen('settings', { section: 'model' })}>Use a folder…</Button>
      <Button small onclick={() => callOperation('model.load', { repair: true })}>Retry</Button>
    {/snippet}
  </Notice>
{/if}
