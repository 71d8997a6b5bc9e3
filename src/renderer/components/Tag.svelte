<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    tone?: 'text-muted' | 'accent' | 'good' | 'warning' | 'danger';
    children: Snippet;
  }

  const { tone = 'text-muted', children }: Props = $props();
</script>

<span style:color="var(--{tone})">{@render children()}</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 4px;
    padding: 1px 7px;
    border-radius: 5px;
    background: color-mix(in srgb, currentcolor 10%, var(--surface));
    font-size: 11.5px;
    font-weight: 500;
    white-space: nowrap;
  }
</style>
