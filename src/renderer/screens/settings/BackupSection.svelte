<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
  import {
    describeBackupContents,
    describeRestorePlan,
    type RestorePlan,
  } from '../../../shared/backup-contents.ts';
  import type { FileHandle } from '../../../shared/protocol.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Notice from '../../components/Notice.svelte';
  import Progress from '../../components/Progress.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { pickFiles, saveAs } from '../../rpc/platform.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import SettingsSection from './SettingsSection.svelte';

  /** Runs a backup or a restore. Its value is the success message. */
  const backupTask = new LatestTask<string | undefined>();
  let pendingRestore: { file: FileHandle; plan: RestorePlan } | undefined = $state.raw();
  let includesHistory = $state(false);

  function saveBackup() {
    const today = new Date().toISOString().slice(0, 10);
    void backupTask.run(async (options) => {
      let successMessage: string | undefined;
      await saveAs(`togmal-backup-${today}.zip`, async (file) => {
        successMessage = `Saved ${describeBackupContents(await callOperation('backup.save', { file, includesHistory }, options))} to ${file.name}.`;
      });
      return successMessage;
    });
  }

  async function chooseBackup() {
    const [file] = await pickFiles({ extensions: ['zip'] });
    if (!file) return;
    await backupTask.run(async (options) => {
      pendingRestore = { file, plan: await callOperation('backup.inspect', { file }, options) };
      return undefined;
    });
  }

  function restoreBackup(file: FileHandle) {
    void backupTask.run(async (options) => {
      const restored = await callOperation('backup.restore', { file }, options);
      const previousBackupText = restored.previous ? ` What was here before is in ${restored.previous}` : '';
      return `Restored ${describeBackupContents(restored)}.${previousBackupText}`;
    });
    pendingRestore = undefined;
  }
</script>

<SettingsSection id="backup" title="Backup">
  <p class="muted">
    One file holds the bank, suites, presets and runs. Restore it here, or on a computer that is never online.
  </p>
  {#if backupTask.progress}
    <Progress status={backupTask.progress} oncancel={backupTask.cancel} />
  {:else}
    <div class="row">
      <Button icon={Archive} onclick={saveBackup}>Back up…</Button>
      <Button icon={ArchiveRestore} onclick={chooseBackup}>Restore…</Button>
      <label class="row">
        <input type="checkbox" bind:checked={includesHistory} />Include the history of prompts
      </label>
    </div>
    <ErrorNotice error={backupTask.error} />
    {#if backupTask.value && !backupTask.error}<Notice><p role="status">{backupTask.value}</p></Notice>{/if}
  {/if}
</SettingsSection>

{#if pendingRestore}
  {const { file, plan } = $derived(pendingRestore)}
  <Dialog
    title="Restore {file.name}?"
    onclose={() => (pendingRestore = undefined)}
    onsubmit={() => restoreBackup(file)}
  >
    {#each describeRestorePlan(plan) as sentence (sentence)}<p>{sentence}</p>{/each}
    {#snippet actions()}
      <Button onclick={() => (pendingRestore = undefined)}>Cancel</Button>
      <Button type="submit" variant="primary">Restore</Button>
    {/snippet}
  </Dialog>
{/if}
