<!-- @component Selects one of the bank's models from a searchable list. Undefined means all models. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { status } from '../state/status.svelte.ts';
  import { formatCount } from '../text/format.ts';
  import { filterModels } from '../text/models.ts';
  import Button from './Button.svelte';
  import DataTable from './DataTable.svelte';
  import Dialog from './Dialog.svelte';
  import ModelName from './ModelName.svelte';
  import SearchBox from './SearchBox.svelte';
  import type { Column } from './table.ts';

  interface Props {
    label: string;
    value: string | undefined;
    disabled?: boolean;
    /** The text for an undefined `value`. */
    emptyLabel?: string;
  }

  let { label, value = $bindable(), disabled, emptyLabel = 'All models' }: Props = $props();
  let isOpen = $state(false);
  let searchText = $state('');

  const rows = $derived(filterModels(status.bank?.abilities ?? [], searchText));
  const valueText = $derived(
    status.bank?.abilities.find(({ name }) => name === value)?.label ?? value ?? emptyLabel,
  );
  const columns: Column<{ name: string }>[] = [{ key: 'name', label: 'Strongest first', cell: nameCell }];

  function closeDialog() {
    isOpen = false;
    searchText = '';
  }

  function selectModel(name: string | undefined) {
    value = name;
    closeDialog();
  }
</script>

{#snippet nameCell({ name }: { name: string })}<ModelName {name} />{/snippet}

<span class="row">
  <span class="label muted small" aria-hidden="true">{label}</span>
  <button
    type="button"
    class="row"
    aria-haspopup="dialog"
    aria-label="{label}: {valueText}"
    title={valueText}
    {disabled}
    onclick={() => (isOpen = true)}
  >
    <span class="truncate grow">{valueText}</span>
    <ChevronDown size={14} aria-hidden="true" />
  </button>
</span>

{#if isOpen}
  <Dialog
    title="Choose a model"
    width="560px"
    onclose={closeDialog}
    onsubmit={() => rows[0] && selectModel(rows[0].name)}
  >
    <div class="row"><SearchBox label="Search the models" bind:value={searchText} /></div>
    <div class="list">
      <DataTable
        label="Models to choose from"
        {columns}
        {rows}
        rowHeight={44}
        empty="No model has that name."
        isSelected={({ name }) => name === value}
        onopen={({ name }) => selectModel(name)}
      />
    </div>
    {#snippet actions()}
      <span class="muted small grow">{formatCount(rows.length, 'model')}. Enter chooses the first.</span>
      <Button onclick={() => selectModel(undefined)}>{emptyLabel}</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .label {
    font-weight: 500;
  }
  button {
    width: 190px;
    height: var(--control-height);
    padding: 0 7px 0 9px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
  }
  button:disabled {
    opacity: 0.55;
  }
  .list {
    display: flex;
    height: 384px;
  }
</style>
