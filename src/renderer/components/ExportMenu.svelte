<script lang="ts" module>
  export const FORMAT_LABELS = {
    html: 'HTML report',
    csv: 'CSV',
    json: 'JSON',
    jsonl: 'JSON Lines',
    xlsx: 'Excel',
    parquet: 'Parquet',
    png: 'PNG image',
    svg: 'SVG image',
  };
</script>

<script lang="ts" generics="Format extends keyof typeof FORMAT_LABELS">
  import Download from '@lucide/svelte/icons/download';
  import Menu from './Menu.svelte';

  interface Props {
    formats: readonly Format[];
    /** If set, renders a small icon-only button with this accessible name. */
    label?: string;
    small?: boolean;
    disabled?: boolean;
    onexport: (format: Format) => unknown;
  }

  const { formats, label, small, disabled, onexport }: Props = $props();
  const items = $derived(
    formats.map((format) => ({ label: FORMAT_LABELS[format], run: () => onexport(format) })),
  );
</script>

{#if label}
  <Menu {items} icon={Download} {disabled} {label} variant="quiet" small />
{:else}
  <Menu {items} icon={Download} {disabled} {small}>Export</Menu>
{/if}
