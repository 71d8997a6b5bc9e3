<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Button from '../../components/Button.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Notice from '../../components/Notice.svelte';
  import Tag from '../../components/Tag.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { pickDirectory } from '../../rpc/platform.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { status } from '../../state/status.svelte.ts';
  import { showToast } from '../../state/toasts.svelte.ts';
  import { capitalize } from '../../text/format.ts';
  import SettingsSection from './SettingsSection.svelte';

  const TONES = { ready: 'good', failed: 'danger', loading: 'accent', downloading: 'accent' } as const;

  const loadTask = new LatestTask<void>();
  const { model } = $derived(status);

  async function loadModelFromDirectory() {
    const directory = await pickDirectory();
    if (!directory) return;
    await callOperation('model.useFolder', { folder: directory });
    showToast(`Copied the model from ${directory.name}.`);
  }
</script>

<SettingsSection id="model" title="Embedding model">
  {#snippet actions()}<Tag tone={TONES[model.state]}>{capitalize(model.state)}</Tag>{/snippet}
  <p class="muted">
    <a href="https://huggingface.co/Xenova/all-MiniLM-L6-v2" target="_blank" rel="noreferrer">
      all-MiniLM-L6-v2
    </a>
    (Apache 2.0) turns prompts into vectors, on this computer. On one that is never online, load it from a folder.
  </p>
  {#if model.state === 'failed'}<Notice tone="danger"><p class="verbatim">{model.message}</p></Notice>{/if}
  <ErrorNotice error={loadTask.error} />
  <div class="row">
    <Button icon={FolderOpen} onclick={() => loadTask.run(loadModelFromDirectory)}>
      Load from a folder…
    </Button>
  </div>
</SettingsSection>
