<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'normal' | 'quiet' | 'danger';
    small?: boolean;
    icon?: LucideIcon;
    /** The name and tooltip of a button that shows only its icon. */
    label?: string;
  }

  const { variant = 'normal', small = false, icon: Icon, label, children, ...attributes }: Props = $props();
</script>

<button
  type="button"
  aria-label={label}
  title={label}
  {...attributes}
  class={[variant, { compact: small, square: !children }]}
>
  {#if Icon}<Icon size={small ? 14 : 15} aria-hidden="true" />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control-height);
    padding: 0 11px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
  }
  .compact {
    --control-height: 24px;
    padding: 0 8px;
    font-size: 12px;
  }
  .square {
    width: var(--control-height);
    padding: 0;
  }
  .normal,
  .danger {
    border-color: var(--border-strong);
    background: var(--surface);
    color: var(--text);
  }
  .danger {
    color: var(--danger);
  }
  .quiet {
    color: var(--text-muted);
  }
  button:enabled:hover {
    background: var(--hover);
  }
  button[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
  }
  button.primary:enabled:hover {
    background: color-mix(in srgb, var(--accent) 86%, var(--text));
  }
  button:disabled {
    opacity: 0.45;
  }
</style>
