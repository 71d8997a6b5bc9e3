<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { MAX_SEARCH_LENGTH } from '../../core/explore/filter.ts';

  interface Props {
    label: string;
    value: string;
  }

  let { label, value = $bindable() }: Props = $props();
</script>

<span class="grow">
  <Search size={14} aria-hidden="true" />
  <input
    type="search"
    aria-label={label}
    placeholder={label}
    maxlength={MAX_SEARCH_LENGTH}
    dir="auto"
    bind:value
  />
</span>

<style>
  span {
    position: relative;
    min-width: 150px;
  }
  span > :global(svg) {
    position: absolute;
    top: 8px;
    left: 9px;
    color: var(--text-muted);
  }
  input {
    width: 100%;
    padding-left: 29px;
  }
</style>
