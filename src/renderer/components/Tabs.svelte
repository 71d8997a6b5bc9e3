<!-- @component A segmented control. It is built from radio buttons, which provide arrow-key navigation. -->
<script lang="ts" generics="Value">
  import type { Choice } from './choice.ts';

  interface Props {
    label: string;
    value: Value;
    choices: readonly Choice<Value>[];
    onchange?: (value: Value) => void;
  }

  let { label, value = $bindable(), choices, onchange }: Props = $props();
  const name = $props.id();

  function selectValue(selectedValue: Value) {
    value = selectedValue;
    onchange?.(selectedValue);
  }
</script>

<div role="radiogroup" aria-label={label}>
  {#each choices as choice (choice.value)}
    <label>
      <input
        type="radio"
        {name}
        checked={choice.value === value}
        disabled={choice.disabled}
        onchange={() => selectValue(choice.value)}
      />
      {choice.label}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    width: fit-content;
    padding: 2px;
    border-radius: calc(var(--radius) + 1px);
    background: var(--hover);
  }
  label {
    position: relative;
    padding: 0 11px;
    border-radius: calc(var(--radius) - 1px);
    color: var(--text-muted);
    font-weight: 500;
    line-height: calc(var(--control-height) - 4px);
    white-space: nowrap;
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }
  label:hover {
    color: var(--text);
  }
  label:has(:checked) {
    background: var(--surface);
    color: var(--text);
    box-shadow: 0 1px 2px rgb(0 0 0 / 0.14);
  }
  label:has(:disabled) {
    opacity: 0.5;
  }
</style>
