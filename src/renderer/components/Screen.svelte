<!-- @component Common screen layout: header and margins. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    note?: string;
    /** Constrains the screen to the window's height, for screens whose panes scroll independently. */
    fill?: boolean;
    /** CSS `max-width` of the content. */
    width?: string;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, note, fill = false, width = '1680px', actions, children }: Props = $props();
</script>

<div class={['screen stack', { fill }]} style:max-width={width}>
  <header class="row">
    <h1>{title}</h1>
    <p class="muted grow truncate">{note}</p>
    {@render actions?.()}
  </header>
  {@render children()}
</div>

<style>
  .screen {
    container: screen / inline-size;
    margin: 0 auto;
    padding: 14px 22px 22px;
  }
  .fill {
    height: 100%;
    padding-bottom: 16px;
  }
  header {
    flex: none;
    min-height: 34px;
  }
  p {
    margin: 3px 0 0 6px;
  }
</style>
