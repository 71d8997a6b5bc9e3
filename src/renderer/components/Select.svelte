<script lang="ts" generics="Value">
  import type { Choice } from './choice.ts';
  import Field from './Field.svelte';

  interface Props {
    label: string;
    value: Value;
    choices: readonly Choice<Value>[];
    /** Label position. A hidden label is still exposed to screen readers. */
    labelAt?: 'top' | 'left' | 'hidden';
    width?: string;
    disabled?: boolean;
    onchange?: (value: Value) => void;
  }

  let { label, value = $bindable(), choices, labelAt = 'left', width, disabled, onchange }: Props = $props();

  const selectedIndex = $derived(choices.findIndex((choice) => choice.value === value));

  function handleChange({ currentTarget }: { currentTarget: HTMLSelectElement }) {
    const selectedValue = choices[currentTarget.selectedIndex].value;
    value = selectedValue;
    onchange?.(selectedValue);
  }
</script>

{#snippet control()}
  <select aria-label={label} style:width {disabled} value={selectedIndex} onchange={handleChange}>
    {#each choices as choice, index (choice.value)}
      <option value={index} disabled={choice.disabled}>{choice.label}</option>
    {/each}
    {#if selectedIndex < 0}<option value={-1} disabled>Choose…</option>{/if}
  </select>
{/snippet}

{#if labelAt === 'hidden'}
  {@render control()}
{:else}
  <Field {label} inline={labelAt === 'left'}>{@render control()}</Field>
{/if}
