<script lang="ts">
  import type { Snippet } from 'svelte';
  import Card from '../../components/Card.svelte';

  interface Props {
    /** The `section` value that other screens pass to open Settings at this section. */
    id: string;
    title: string;
    note?: string;
    actions?: Snippet;
    children: Snippet;
  }

  const { id, ...card }: Props = $props();
</script>

<div id="settings-{id}"><Card {...card} /></div>

<style>
  div {
    scroll-margin: var(--gap);
  }
</style>
