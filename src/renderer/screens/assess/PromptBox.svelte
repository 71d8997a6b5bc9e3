<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from '../../components/Button.svelte';
  import ContextTurns from './ContextTurns.svelte';
  import type { PromptDraft } from './prompt-draft.svelte.ts';

  interface Props {
    draft: PromptDraft;
    /** The toolbar under the text. */
    children: Snippet;
  }

  const { draft, children }: Props = $props();
  let textarea: HTMLTextAreaElement;

  export function focus() {
    textarea.focus();
  }

  function clearPrompt() {
    draft.load('');
    focus();
  }
</script>

<div class="box">
  <ContextTurns bind:turns={draft.context} onremove={focus} />
  <div class="request">
    <textarea
      bind:this={textarea}
      bind:value={draft.request}
      oninput={() => draft.expandMessagesJson()}
      aria-label="Prompt"
      placeholder="Type a prompt, or paste one or its messages JSON. It is scored as you type."
      dir="auto"
      spellcheck="false"></textarea>
    {#if draft.request || draft.context.length > 0}<span class="clear">
        <Button small variant="quiet" icon={X} label="Clear the prompt" onclick={clearPrompt} />
      </span>{/if}
  </div>
  <div class="tools row wrap">{@render children()}</div>
</div>

<style>
  .request {
    position: relative;
  }
  .box {
    border: 1px solid var(--border-strong);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .box:has(.request textarea:focus) {
    border-color: var(--accent);
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--accent) 16%, transparent);
  }
  textarea {
    display: block;
    width: 100%;
    min-height: 40px;
    max-height: 30vh;
    padding: 6px 44px 8px 16px;
    border: 0;
    outline: none;
    background: none;
    font-size: 15px;
    field-sizing: content;
    resize: none;
  }
  .clear {
    position: absolute;
    top: 5px;
    right: 12px;
  }
  .tools {
    --control-height: 28px;
    gap: 8px 12px;
    padding: 2px 12px 10px 16px;
  }
</style>
