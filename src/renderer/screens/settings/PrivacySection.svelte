<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { formatDateTime } from '../../text/format.ts';
  import SettingsSection from './SettingsSection.svelte';

  const historyQuery = createQuery(
    (options) => callOperation('history.settings', {}, options),
    ['history-settings'],
  );
  // A restore, which changes the bank, adds a safety copy.
  const copiesQuery = createQuery((options) => callOperation('safetyCopies.list', {}, options), ['bank']);
  const safetyCopies = $derived(copiesQuery.value ?? []);
  let nameToDelete: string | undefined = $state();
  const closeDialog = () => (nameToDelete = undefined);

  async function deleteSafetyCopy(name: string) {
    closeDialog();
    await callOperation('safetyCopies.remove', { name }).finally(copiesQuery.retry);
  }
</script>

<SettingsSection id="privacy" title="Privacy">
  <label class="row">
    <input
      type="checkbox"
      checked={historyQuery.value?.enabled}
      onchange={({ currentTarget }) => callOperation('history.settings', { enabled: currentTarget.checked })}
    />
    Keep a history of the prompts that I assess
  </label>
  <p class="muted">
    What you remove is erased from the data directory. Your backups and exports keep it{safetyCopies.length >
    0
      ? ', and so do these safety copies, each made before a restore:'
      : '.'}
  </p>
  {#if safetyCopies.length > 0}
    <ul class="stack tight" aria-label="Safety copies">
      {#each safetyCopies as { name, path, savedAt } (name)}
        <li class="row">
          <span>{formatDateTime(savedAt)}</span>
          <span class="grow truncate muted" title={path}>{name}</span>
          <Button small onclick={() => (nameToDelete = name)}>Delete…</Button>
        </li>
      {/each}
    </ul>
  {/if}
  <ErrorNotice error={historyQuery.error ?? copiesQuery.error} />
</SettingsSection>

{#if nameToDelete}
  {const name = $derived(nameToDelete)}
  <Dialog
    title="Delete the safety copy?"
    width="400px"
    onclose={closeDialog}
    onsubmit={() => deleteSafetyCopy(name)}
  >
    <p>You will no longer be able to undo the restore that made it.</p>
    {#snippet actions()}
      <Button onclick={closeDialog}>Cancel</Button>
      <Button variant="danger" type="submit">Delete</Button>
    {/snippet}
  </Dialog>
{/if}
