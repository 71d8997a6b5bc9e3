<!-- @component Finds loopback model servers at a click, and explains how to get one if there is none. -->
<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import type { Snippet } from 'svelte';
  import type { OperationOutput } from '../../../../engine/api/operations.ts';
  import Button from '../../../components/Button.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import Notice from '../../../components/Notice.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { formatCount } from '../../../text/format.ts';

  interface Props {
    endpoints: OperationOutput<'endpoints.list'>;
    /** More buttons, after the one that searches. */
    children: Snippet;
  }

  const { endpoints, children }: Props = $props();
  const discoveryTask = new LatestTask<OperationOutput<'endpoints.discover'>>();
  const newServers = $derived(
    discoveryTask.value?.filter(
      ({ url, addedAs }) => !endpoints.some((endpoint) => endpoint.url === url || endpoint.name === addedAs),
    ),
  );

  /** Adding an existing name would replace that endpoint, so a second server of one kind gets its port. */
  function addServer({ name, url }: { name: string; url: string }) {
    const isDuplicateName = endpoints.some((endpoint) => endpoint.name.toLowerCase() === name.toLowerCase());
    return callOperation('endpoints.add', {
      name: isDuplicateName ? `${name} ${new URL(url).port}` : name,
      url,
    });
  }
</script>

<div class="row wrap">
  <Button
    variant={endpoints.length === 0 && !newServers?.length ? 'primary' : 'normal'}
    icon={Search}
    disabled={discoveryTask.isLoading}
    onclick={() => discoveryTask.run((options) => callOperation('endpoints.discover', {}, options))}
  >
    Find servers on this computer
  </Button>
  {@render children()}
</div>
<ErrorNotice error={discoveryTask.error} />
{#each newServers ?? [] as server (server.url)}
  <Notice>
    Found <strong>{server.name}</strong> at {server.url}, with {formatCount(server.models.length, 'model')}.
    {#snippet actions()}
      <Button small variant="primary" onclick={() => addServer(server)}>Add {server.name}</Button>
    {/snippet}
  </Notice>
{/each}
{#if newServers?.length === 0 && endpoints.length > 0}
  <p class="muted small" role="status">No other server answers on the usual ports.</p>
{:else if newServers?.length === 0}
  <Notice tone="warning">
    No server answers on the usual ports of Ollama, LM Studio, llama-server or vLLM.
  </Notice>
{/if}
{#if endpoints.length === 0 && !newServers?.length}
  <p class="muted small">
    No server yet? Install <a href="https://ollama.com/download" target="_blank" rel="noopener">Ollama</a> and
    run
    <code>ollama pull qwen3:4b</code>, or start the server in
    <a href="https://lmstudio.ai" target="_blank" rel="noopener">LM Studio</a>. The rest of the app works
    without one.
  </p>
{/if}
