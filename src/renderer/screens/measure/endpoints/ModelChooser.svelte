<!-- @component Chooses among the models of the user's endpoints, or offers to find a server if there is none. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Button from '../../../components/Button.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Notice from '../../../components/Notice.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { openScreen } from '../../../state/navigation.svelte.ts';
  import { createQuery } from '../../../state/query.svelte.ts';
  import EndpointModels from './EndpointModels.svelte';
  import type { ServerModelChoice } from './server-model.ts';
  import ServerDiscovery from './ServerDiscovery.svelte';

  interface Props {
    label: string;
    chosen: ServerModelChoice[];
    isSingle?: boolean;
  }

  let { label, chosen = $bindable(), isSingle = false }: Props = $props();
  const id = $props.id();
  const endpointsQuery = createQuery(
    (options) => callOperation('endpoints.list', {}, options),
    ['endpoints'],
  );
  const endpointsKey = $derived(JSON.stringify(endpointsQuery.value));
  const remoteEndpoints = $derived([
    ...new Set(chosen.filter(({ isRemote }) => isRemote).map(({ endpoint }) => endpoint)),
  ]);

  // An edited endpoint may have become remote or lost a model, so earlier choices no longer hold.
  $effect(() => {
    void endpointsKey;
    untrack(() => (chosen = []));
  });
</script>

<Loaded from={endpointsQuery}>
  {#snippet children(endpoints)}
    {#if endpoints.length === 0}
      <p>This needs a model server, such as Ollama or LM Studio.</p>
      <ServerDiscovery {endpoints}>
        <Button onclick={() => openScreen('settings', { section: 'endpoints' })}>Add one in Settings</Button>
      </ServerDiscovery>
    {:else}
      <fieldset>
        <legend class="muted small">{label}</legend>
        <div class="endpoints">
          {#each endpoints as endpoint (JSON.stringify(endpoint))}
            <EndpointModels {endpoint} radioGroup={isSingle ? id : undefined} bind:chosen />
          {/each}
        </div>
      </fieldset>
      {#if remoteEndpoints.length > 0}
        <Notice tone="warning">
          Prompts will leave this computer, through {remoteEndpoints.join(' and ')}.
        </Notice>
      {/if}
    {/if}
  {/snippet}
</Loaded>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 4px;
    font-weight: 500;
  }
  .endpoints {
    position: relative;
    display: grid;
    grid-template-columns: fit-content(140px) minmax(0, 1fr);
    gap: 4px 12px;
    max-height: 180px;
    overflow: auto;
  }
</style>
