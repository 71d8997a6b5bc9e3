<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    icon?: LucideIcon;
    title: string;
    text?: string;
    /** Actions that the user can take. */
    children?: Snippet;
  }

  const { icon: Icon, title, text, children }: Props = $props();
</script>

<div class="empty stack tight">
  {#if Icon}<span class="icon"><Icon size={20} aria-hidden="true" /></span>{/if}
  <h2>{title}</h2>
  {#if text}<p class="muted">{text}</p>{/if}
  {#if children}<div class="actions row wrap">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    align-items: center;
    width: min(100%, 520px);
    margin: auto;
    padding: 36px 20px;
    text-align: center;
  }
  .icon {
    display: flex;
    margin-bottom: 6px;
    padding: 11px;
    border-radius: 12px;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .actions {
    justify-content: center;
    width: 100%;
    margin-top: 10px;
  }
</style>
