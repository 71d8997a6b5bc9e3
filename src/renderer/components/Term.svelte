<!-- @component A glossary term, with its definition in a tooltip. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { GLOSSARY, type TermName } from '../text/glossary.ts';
  import Tooltip from './Tooltip.svelte';

  interface Props {
    name: TermName;
    focusable?: boolean;
    /** Replaces the glossary's label. */
    children?: Snippet;
  }

  const { name, focusable, children: wording }: Props = $props();
  const [label, definition] = $derived(GLOSSARY[name]);
</script>

<Tooltip text={definition} {focusable}>
  {#if wording}{@render wording()}{:else}{label}{/if}
</Tooltip>
