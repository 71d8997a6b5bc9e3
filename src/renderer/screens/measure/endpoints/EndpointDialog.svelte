<!-- @component Adds an endpoint, or edits `original`. Consent to send prompts off this computer is given here. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { EndpointSummary } from '../../../../engine/features/measure/endpoint-operations.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import Field from '../../../components/Field.svelte';
  import Notice from '../../../components/Notice.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';

  interface Props {
    original?: EndpointSummary;
    existingNames: readonly string[];
    onclose: () => void;
  }

  const { original, existingNames, onclose }: Props = $props();
  const form = $state(
    untrack(() => ({
      name: original?.name ?? '',
      url: original?.url ?? '',
      keyEnv: original?.keyEnv ?? '',
      allowRemote: original?.allowRemote ?? false,
    })),
  );
  const saveTask = new LatestTask<void>();
  const isDuplicateName = $derived(
    !original &&
      !saveTask.isLoading &&
      existingNames.some((name) => name.toLowerCase() === form.name.trim().toLowerCase()),
  );

  const saveEndpoint = () =>
    saveTask.run(async () => {
      await callOperation('endpoints.add', { ...form, keyEnv: form.keyEnv.trim() || null });
      onclose();
    });
</script>

<Dialog title={original ? `Edit “${original.name}”` : 'Add a model server'} {onclose} onsubmit={saveEndpoint}>
  {#if !original}
    <Field label="Name" error={isDuplicateName ? 'Another server has this name.' : undefined}>
      <input required bind:value={form.name} />
    </Field>
  {/if}
  <Field label="Address" hint="An Ollama or OpenAI-compatible server.">
    <!-- Consent applies to one address, so editing the address withdraws it. -->
    <input
      required
      placeholder="http://127.0.0.1:11434"
      spellcheck="false"
      bind:value={form.url}
      oninput={() => (form.allowRemote = false)}
    />
  </Field>
  <Field label="Key variable (optional)" hint="The name of an environment variable. The key is never stored.">
    <input placeholder="MY_API_KEY" spellcheck="false" bind:value={form.keyEnv} />
  </Field>
  <div>
    <label class="row">
      <input type="checkbox" bind:checked={form.allowRemote} />Allow prompts to leave this computer
    </label>
    <p class="muted small">Needed for a server on another machine, and for Ollama’s cloud models.</p>
  </div>
  {#if saveTask.error?.code === 'needs-consent'}
    <Notice tone="warning">This address is not on this computer. Tick the box above to use it.</Notice>
  {:else}<ErrorNotice error={saveTask.error} />{/if}
  {#snippet actions()}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={isDuplicateName || saveTask.isLoading}>
      {original ? 'Save' : 'Add'}
    </Button>
  {/snippet}
</Dialog>
