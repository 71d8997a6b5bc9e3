<!-- @component A modal dialog, open for as long as it is mounted. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    title: string;
    width?: string;
    onclose: () => void;
    /** Called by Enter in a field and by a button of type `submit`. */
    onsubmit?: () => void;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, width = '480px', onclose, onsubmit, actions, children }: Props = $props();

  function showModal(dialog: HTMLDialogElement) {
    const previouslyFocused = document.activeElement;
    dialog.showModal();
    // The browser restores focus when a dialog is closed, but not when it is removed from the DOM.
    return () => queueMicrotask(() => previouslyFocused instanceof HTMLElement && previouslyFocused.focus());
  }

  function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    onsubmit?.();
  }
</script>

<dialog aria-label={title} style:width {onclose} {@attach showModal}>
  <form onsubmit={handleSubmit}>
    <h2 class="truncate">{title}</h2>
    <div class="body stack">{@render children()}</div>
    {#if actions}<div class="actions row">{@render actions()}</div>{/if}
    <span class="close"><Button variant="quiet" icon={X} label="Close" onclick={onclose} /></span>
  </form>
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 48px);
    padding: 0;
    border: 1px solid var(--border);
    border-radius: 14px;
    background: var(--surface);
    color: var(--text);
    box-shadow: var(--shadow);
    font-size: 13px;
    font-weight: 400;
    white-space: normal;
  }
  dialog::backdrop {
    background: rgb(10 12 18 / 0.45);
  }
  form {
    display: flex;
    flex-direction: column;
    max-height: calc(100vh - 64px);
  }
  h2 {
    flex: none;
    padding: 16px 56px 8px 20px;
    font-size: 15px;
  }
  .body {
    position: relative;
    padding: 4px 20px 20px;
    overflow: auto;
  }
  .actions {
    justify-content: flex-end;
    padding: 12px 20px;
    border-top: 1px solid var(--border);
  }
  .close {
    position: absolute;
    top: 12px;
    right: 12px;
  }
</style>
