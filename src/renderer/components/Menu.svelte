<script lang="ts" module>
  import type { LucideIcon } from '@lucide/svelte';

  export interface MenuItem {
    label: string;
    icon?: LucideIcon;
    disabled?: boolean;
    danger?: boolean;
    run: () => unknown;
  }
</script>

<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Button from './Button.svelte';

  /** All other props are forwarded to the trigger button. */
  interface Props extends ComponentProps<typeof Button> {
    items: readonly MenuItem[];
  }

  const { items, ...button }: Props = $props();
  const id = $props.id();
  let menu: HTMLElement;

  /** Moves focus by `offset` enabled items, wrapping around at both ends. */
  function moveFocus(offset: number) {
    const enabledItems = [...menu.querySelectorAll<HTMLElement>('button:enabled')];
    const focusedIndex = enabledItems.findIndex((item) => item === document.activeElement);
    enabledItems.at((focusedIndex + offset) % enabledItems.length)?.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Tab') menu.hidePopover();
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    moveFocus(event.key === 'ArrowDown' ? 1 : -1);
  }

  function selectItem(item: MenuItem) {
    menu.hidePopover();
    item.run();
  }
</script>

<Button {...button} popovertarget={id} aria-haspopup="menu" style="anchor-name: --{id}" />
<div
  {id}
  bind:this={menu}
  popover="auto"
  role="menu"
  tabindex="-1"
  aria-label={button.label}
  style:position-anchor="--{id}"
  ontoggle={({ newState }) => newState === 'open' && moveFocus(1)}
  {onkeydown}
>
  {#each items as item (item)}
    <button
      type="button"
      role="menuitem"
      class={['row', { danger: item.danger }]}
      disabled={item.disabled}
      onclick={() => selectItem(item)}
    >
      {#if item.icon}<item.icon size={15} aria-hidden="true" />{/if}
      {item.label}
    </button>
  {/each}
</div>

<style>
  div {
    inset: auto;
    position-area: bottom span-left;
    position-try-fallbacks:
      flip-block,
      flip-inline,
      flip-block flip-inline;
    min-width: 160px;
    max-height: 60vh;
    margin: 4px 0;
    padding: 4px;
    border: 1px solid var(--border);
    border-radius: 9px;
    background: var(--surface);
    color: var(--text);
    box-shadow: var(--shadow);
  }
  button {
    width: 100%;
    padding: 5px 9px;
    border-radius: 5px;
    outline-offset: -2px;
    white-space: nowrap;
  }
  button:enabled:hover,
  button:focus-visible {
    background: var(--hover);
  }
  button:disabled {
    opacity: 0.45;
  }
  .danger {
    color: var(--danger);
  }
</style>
