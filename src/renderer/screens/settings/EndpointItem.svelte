<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { untrack } from 'svelte';
  import type { OperationOutput } from '../../../engine/api/operations.ts';
  import type { EndpointSummary } from '../../../engine/features/measure/endpoint-operations.ts';
  import Button from '../../components/Button.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Tag from '../../components/Tag.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { showToast } from '../../state/toasts.svelte.ts';
  import RemoteTag from '../measure/endpoints/RemoteTag.svelte';

  interface Props {
    endpoint: EndpointSummary;
    onedit: () => void;
  }

  const { endpoint, onedit }: Props = $props();
  const { name, url, keyEnv, allowRemote, isRemote, needsConsent, isKeyMissing } = untrack(() => endpoint);
  const modelsTask = new LatestTask<OperationOutput<'endpoints.models'>>();
  const listModels = () => modelsTask.run((options) => callOperation('endpoints.models', { name }, options));

  // Opening Settings must not contact another machine.
  if (!isRemote) void listModels();

  async function removeEndpoint() {
    await callOperation('endpoints.remove', { name });
    showToast(`Removed ${name}. Its runs are kept.`, {
      label: 'Undo',
      run: () => callOperation('endpoints.add', { name, url, keyEnv, allowRemote }),
    });
  }
</script>

<li class="stack tight" aria-label={name}>
  <div class="row">
    <strong class="truncate">{name}</strong>
    <span class="muted truncate">{url}</span>
    {#if isRemote}<RemoteTag />{:else if allowRemote}<Tag tone="warning">Cloud models allowed</Tag>{/if}
    {#if isKeyMissing}<Tag tone="danger">{keyEnv} is not set</Tag>{/if}
    <span class="grow"></span>
    {#if needsConsent}
      <Button small onclick={onedit}>Give consent…</Button>
    {:else}
      <Button small variant="quiet" icon={RefreshCw} label="List the models of {name}" onclick={listModels} />
    {/if}
    <Button small variant="quiet" icon={Pencil} label="Edit {name}" onclick={onedit} />
    <Button small variant="quiet" icon={Trash} label="Remove {name}" onclick={removeEndpoint} />
  </div>
  {#if modelsTask.error}
    <ErrorNotice error={modelsTask.error} onretry={listModels} />
  {:else if modelsTask.value}
    <p class="row wrap">
      {#each modelsTask.value.models as model (model.name)}
        <Tag tone={model.isCloud ? 'warning' : 'text-muted'}>
          {model.name}{#if model.isCloud}: cloud{model.needsConsent ? ', needs consent' : ''}{/if}
        </Tag>
      {:else}<span class="muted small">It lists no model.</span>{/each}
    </p>
  {/if}
</li>

<style>
  li {
    padding: 8px 0;
    border-bottom: 1px solid var(--border);
  }
</style>
