<!-- @component The options for reading files of results, beside a preview of what they give. -->
<script lang="ts">
  import type { ImportOptions } from '../../../engine/features/importing/import-options.ts';
  import type { FileHandle } from '../../../shared/protocol.ts';
  import EncodingSelect from '../../components/EncodingSelect.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Progress from '../../components/Progress.svelte';
  import type { FilePreviewState } from './file-preview.svelte.ts';
  import ImportOptionsForm from './ImportOptionsForm.svelte';
  import Preview from './Preview.svelte';

  interface Props {
    files: FileHandle[];
    preview: FilePreviewState;
    choices: ImportOptions;
    /** False if the rows are only evaluated, so that nothing is stored. */
    isImport: boolean;
  }

  let { files, preview, choices = $bindable(), isImport }: Props = $props();
  const { query } = $derived(preview);
</script>

<ErrorNotice error={query.error} onretry={query.retry} />
{#if query.value || query.error}
  <div class="columns">
    <div class="options stack">
      {#if query.value}<ImportOptionsForm overview={query.value} {isImport} bind:choices />{/if}
      <EncodingSelect {files} labelAt="top" bind:value={choices.encoding} />
    </div>
    {#if query.value && !query.error}
      <Preview overview={query.value} isStale={preview.isStale} {isImport} bind:choices />
    {/if}
  </div>
{:else if query.isLoading}
  <Progress status={query.progress ?? { step: 'Reading the files' }} />
{/if}

<style>
  .columns {
    display: grid;
    grid-template-columns: 250px minmax(0, 1fr);
    gap: 24px;
    align-items: start;
  }
  .options {
    gap: 10px;
  }
</style>
