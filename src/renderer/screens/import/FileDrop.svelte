<!-- @component Window-wide drop zone for files to import or score. Also hosts the import dialog. -->
<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import Upload from '@lucide/svelte/icons/upload';
  import EmptyState from '../../components/EmptyState.svelte';
  import { getFileHandle } from '../../rpc/platform.ts';
  import { navigation, openScreen } from '../../state/navigation.svelte.ts';
  import { importDialogState } from './open.svelte.ts';

  const TARGETS = {
    import: {
      icon: Upload,
      title: 'Import results',
      text: 'Tables or evaluation logs with each model’s outcomes. You see a preview first.',
    },
    score: { icon: FileText, title: 'Score its prompts', text: 'A table of prompts, or one prompt a line.' },
  };

  let isDragging = $state(false);
  let target: keyof typeof TARGETS = $state('import');

  /** The first target covers the left two thirds of the window and matches the current screen. */
  const targetOrder = $derived(
    navigation.current === 'score-file' ? (['score', 'import'] as const) : (['import', 'score'] as const),
  );
  const getDropTarget = ({ clientX }: DragEvent) => targetOrder[Number(clientX > (innerWidth * 2) / 3)];
  const isUnhandledFileDrag = (event: DragEvent) =>
    !event.defaultPrevented && event.dataTransfer?.types.includes('Files');

  function ondragover(event: DragEvent) {
    if (!isUnhandledFileDrag(event)) return;
    event.preventDefault();
    isDragging = true;
    target = getDropTarget(event);
  }

  async function ondrop(event: DragEvent) {
    isDragging = false;
    if (!isUnhandledFileDrag(event)) return;
    event.preventDefault();
    const isImport = getDropTarget(event) === 'import';
    const files = await Promise.all([...(event.dataTransfer?.files ?? [])].map(getFileHandle));
    importDialogState.files = isImport ? files : [];
    if (!isImport) openScreen('score-file', { file: files[0] });
  }
</script>

<svelte:window
  {ondragover}
  {ondrop}
  ondragleave={({ relatedTarget }) => (isDragging &&= relatedTarget !== null)}
/>

{#if isDragging}
  <div class="targets" popover="manual" {@attach (overlay) => overlay.showPopover()}>
    {#each targetOrder as name (name)}
      <div class={{ active: name === target }}><EmptyState {...TARGETS[name]} /></div>
    {/each}
  </div>
{/if}

{#if importDialogState.files.length > 0}
  {#await import('./ImportDialog.svelte') then { default: ImportDialog }}
    {#key importDialogState.files}
      <ImportDialog files={importDialogState.files} onclose={() => (importDialogState.files = [])} />
    {/key}
  {/await}
{/if}

<style>
  .targets {
    display: grid;
    grid-template-columns: 2fr 1fr;
    gap: 16px;
    width: 100%;
    height: 100%;
    padding: 24px;
    border: 0;
    background: color-mix(in srgb, var(--page) 94%, transparent);
    color: inherit;
    pointer-events: none;
  }
  .targets > div {
    display: grid;
    place-content: center;
    border: 2px dashed var(--border-strong);
    border-radius: 16px;
  }
  .targets > .active {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
