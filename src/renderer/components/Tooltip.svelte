<!-- @component Shows `text` while its content is hovered or focused. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    text: string;
    /** Set to false inside a control that is itself focusable. */
    focusable?: boolean;
    children: Snippet;
  }

  const { text, focusable = true, children }: Props = $props();
  const id = $props.id();
  let isOpen = $state(false);
  const showTooltip = () => (isOpen = true);
  const hideTooltip = () => (isOpen = false);
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && hideTooltip()} />

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<span
  class="anchor"
  role="term"
  tabindex={focusable ? 0 : undefined}
  aria-describedby={isOpen ? id : undefined}
  style:anchor-name="--{id}"
  onpointerenter={showTooltip}
  onpointerleave={hideTooltip}
  onfocus={showTooltip}
  onblur={hideTooltip}
>
  {@render children()}
</span>{#if isOpen}
  <span
    {id}
    role="tooltip"
    popover="manual"
    style:position-anchor="--{id}"
    {@attach (tooltip) => tooltip.showPopover()}
  >
    {text}
  </span>
{/if}

<style>
  .anchor {
    border-radius: 3px;
    text-decoration: underline dotted color-mix(in srgb, var(--text-muted) 60%, transparent);
    text-decoration-thickness: 1px;
    text-underline-offset: 3px;
    cursor: help;
  }
  [popover] {
    inset: auto;
    position-area: bottom span-right;
    position-try-fallbacks:
      flip-inline,
      flip-block,
      flip-block flip-inline;
    width: max-content;
    max-width: 300px;
    margin: 6px 0;
    padding: 8px 11px;
    border: 0;
    border-radius: var(--radius);
    background: var(--text);
    color: var(--page);
    font-size: 12px;
    font-weight: 400;
    letter-spacing: normal;
    text-align: left;
    white-space: normal;
    pointer-events: none;
    animation: wait 0.25s step-end;
  }
  @keyframes wait {
    from {
      opacity: 0;
    }
  }
</style>
