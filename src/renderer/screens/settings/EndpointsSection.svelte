<script lang="ts">
  import type { EndpointSummary } from '../../../engine/features/measure/endpoint-operations.ts';
  import Button from '../../components/Button.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import EndpointDialog from '../measure/endpoints/EndpointDialog.svelte';
  import ServerDiscovery from '../measure/endpoints/ServerDiscovery.svelte';
  import EndpointItem from './EndpointItem.svelte';
  import SettingsSection from './SettingsSection.svelte';

  const endpointsQuery = createQuery(
    (options) => callOperation('endpoints.list', {}, options),
    ['endpoints'],
  );
  let dialog: { original?: EndpointSummary } | undefined = $state.raw();
</script>

<SettingsSection id="endpoints" title="Model servers">
  <p class="muted">
    Try it and Measure run prompts on these. No prompt leaves this computer unless you allow it for that
    server.
  </p>
  <Loaded from={endpointsQuery}>
    {#snippet children(endpoints)}
      {#if endpoints.length > 0}
        <ul>
          {#each endpoints as endpoint (JSON.stringify(endpoint))}
            <EndpointItem {endpoint} onedit={() => (dialog = { original: endpoint })} />
          {/each}
        </ul>
      {/if}
      <ServerDiscovery {endpoints}>
        <Button onclick={() => (dialog = {})}>Add by address…</Button>
      </ServerDiscovery>
    {/snippet}
  </Loaded>
</SettingsSection>

{#if dialog}
  <EndpointDialog
    original={dialog.original}
    existingNames={endpointsQuery.value?.map(({ name }) => name) ?? []}
    onclose={() => (dialog = undefined)}
  />
{/if}
