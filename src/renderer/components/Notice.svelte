<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  const ICONS = { accent: Info, warning: TriangleAlert, danger: CircleAlert };

  interface Props {
    tone?: keyof typeof ICONS;
    actions?: Snippet;
    children: Snippet;
  }

  const { tone = 'accent', actions, children }: Props = $props();
  const Icon = $derived(ICONS[tone]);
</script>

<div class="notice row" role={tone === 'danger' ? 'alert' : undefined} style:color="var(--{tone})">
  <Icon size={16} aria-hidden="true" />
  <div class="text grow">{@render children()}</div>
  {@render actions?.()}
</div>

<style>
  .notice {
    flex: none;
    gap: 10px;
    padding: 8px 12px;
    border-radius: var(--radius);
    background: color-mix(in srgb, currentcolor 9%, var(--surface));
    text-align: left;
  }
  .text {
    color: var(--text);
    overflow-wrap: anywhere;
  }
</style>
