<!-- @component The import's preview and options, for a labelled file that is evaluated and not imported. -->
<script lang="ts">
  import type { ImportOptions } from '../../../engine/features/importing/import-options.ts';
  import type { FileHandle } from '../../../shared/protocol.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import { createFilePreview } from './file-preview.svelte.ts';
  import FilePreview from './FilePreview.svelte';

  interface Props {
    file: FileHandle;
    onstart: (choices: ImportOptions) => void;
    onclose: () => void;
  }

  const { file, onstart, onclose }: Props = $props();
  let choices: ImportOptions = $state({});
  const preview = createFilePreview(() => ({ files: [file], choices }));
  const isReady = $derived(
    !preview.isStale && !preview.query.error && Boolean(preview.query.value?.questions),
  );
</script>

<Dialog title="Evaluate on {file.name}" width="940px" {onclose}>
  <FilePreview files={[file]} {preview} isImport={false} bind:choices />
  {#snippet actions()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" disabled={!isReady} onclick={() => onstart($state.snapshot(choices))}>
      Start the run
    </Button>
  {/snippet}
</Dialog>
