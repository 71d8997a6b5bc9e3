<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { TermName } from '../text/glossary.ts';
  import Term from './Term.svelte';

  interface Props {
    title: string;
    /** Glossary term whose definition is shown as the title's tooltip. */
    term?: TermName;
    /** CSS color of the dot before the title, such as a scorer's color. */
    colour?: string;
    note?: string;
    /** Removes the body's padding, so that a table extends to the card's edges. */
    flush?: boolean;
    /** Grows to fill the remaining height of a flex column. */
    fill?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, term, colour, note, flush = false, fill = false, actions, children }: Props = $props();
</script>

<section aria-label={title} class={{ fill }}>
  <header class="row wrap">
    {#if colour}<span class="dot" style:background={colour}></span>{/if}
    <h2>
      {#if term}<Term name={term}>{title}</Term>{:else}{title}{/if}
    </h2>
    <p class="muted small grow">{note}</p>
    {@render actions?.()}
  </header>
  <div class={['body stack', { flush }]}>{@render children()}</div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-width: 0;
    overflow: clip;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .fill {
    flex: 1;
    min-height: 0;
  }
  header {
    min-height: 44px;
    padding: 9px 16px 5px;
  }
  .dot {
    width: 9px;
    height: 9px;
    border-radius: 50%;
  }
  .body {
    flex: 1;
    gap: 10px;
    min-height: 0;
    padding: 0 16px 14px;
  }
  .flush {
    gap: 0;
    padding: 0;
  }
  .flush :global(tr > :first-child) {
    padding-left: 16px;
  }
  .flush :global(tr > :last-child) {
    padding-right: 16px;
  }
</style>
