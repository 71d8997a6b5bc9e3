<!-- @component Labels the native input, select or textarea inside it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    hint?: string;
    error?: string;
    /** Puts the label beside the control, as in a toolbar. */
    inline?: boolean;
    children: Snippet;
  }

  const { label, hint, error, inline = false, children }: Props = $props();
</script>

<div class="field">
  <label class={{ inline }}>
    <span class="muted small">{label}</span>
    {@render children()}
  </label>
  {#if error}
    <p class="small error" role="alert">{error}</p>
  {:else if hint}
    <p class="small muted">{hint}</p>
  {/if}
</div>

<style>
  .field,
  label {
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
  }
  .inline {
    flex-direction: row;
    align-items: center;
    gap: 7px;
  }
  span {
    flex: none;
    font-weight: 500;
  }
  .error {
    color: var(--danger);
  }
</style>
