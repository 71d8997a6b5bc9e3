<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Trash from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import type { ObservedOutcome } from '../../../core/predictor/prediction-interval.ts';
  import type { AssessedModel } from '../../../core/scoring/assessment.ts';
  import { formatScorePercent } from '../../../core/scoring/rounding.ts';
  import { formatEstimatePercent, formatRange } from '../../../core/scoring/verdict-text.ts';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import DataTable from '../../components/DataTable.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Meter from '../../components/Meter.svelte';
  import ModelName from '../../components/ModelName.svelte';
  import type { Column } from '../../components/table.ts';
  import Tag from '../../components/Tag.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { status } from '../../state/status.svelte.ts';
  import { showToast } from '../../state/toasts.svelte.ts';
  import { formatCount } from '../../text/format.ts';
  import { filterModels } from '../../text/models.ts';
  import type { MarkedOutcomes } from './marked-outcomes.svelte.ts';

  interface Props {
    prompt: string;
    domain: string | undefined;
    models: readonly AssessedModel[];
    marks: MarkedOutcomes;
    chosen: string | undefined;
    /** Whether `models` should include every model of the bank. */
    needsAllModels: boolean;
  }

  let { prompt, domain, models, marks, chosen = $bindable(), needsAllModels = $bindable() }: Props = $props();

  let searchInput: HTMLInputElement;
  let grid: DataTable<AssessedModel>;
  let searchText = $state('');
  let showsAll = $state(false);
  const writeTask = new LatestTask<void>();

  const markedOutcomes = $derived(marks.list(prompt));
  const modelCount = $derived(status.bank?.modelNames.length ?? 0);
  const hasOrigin = ({ outcomes = [] }: AssessedModel, ...kinds: string[]) =>
    outcomes.some(({ kind }) => kinds.includes(kind));
  // The user's stored outcomes come first. A mark does not move its row, which is under the pointer.
  const rows = $derived(
    filterModels(models, searchText).toSorted(
      (a, b) => Number(hasOrigin(b, 'saved', 'imported')) - Number(hasOrigin(a, 'saved', 'imported')),
    ),
  );
  const getMark = (name: string) => markedOutcomes.find(({ model }) => model === name)?.passed;

  $effect(() => {
    needsAllModels = showsAll || searchText.trim() !== '';
  });

  export function focus() {
    searchInput.focus();
    searchInput.scrollIntoView({ block: 'start' });
  }

  /** The button that starts a write disappears with it, so focus moves to the table first. */
  function runWrite(write: (prompt: string) => Promise<void>) {
    grid.focus();
    const writtenPrompt = prompt;
    if (!writeTask.isLoading) void writeTask.run(() => write(writtenPrompt));
  }

  const saveMarks = (seen: ObservedOutcome[]) =>
    runWrite(async (prompt) => {
      await callOperation('own.record', { prompt, domain, seen });
      marks.remove(prompt, seen);
      showToast(`Saved ${formatCount(seen.length, 'outcome')} to the bank.`);
    });

  const removeSavedOutcome = (model: string) =>
    runWrite(async (prompt) => {
      await callOperation('own.forget', { prompt, model });
      showToast(`Removed the saved outcome of ${model}.`);
    });

  function forgetMarks() {
    grid.focus();
    marks.remove(prompt, markedOutcomes);
  }

  function handleRowKey(row: AssessedModel, key: string) {
    if (key === 'p' || key === 'f') marks.toggle(prompt, { model: row.name, passed: key === 'p' });
    if (key === 'Delete' && hasOrigin(row, 'saved')) removeSavedOutcome(row.name);
  }

  function describeResult({ failChance }: AssessedModel): string {
    if (failChance === 0) return 'Passed';
    return failChance === 1 ? 'Failed' : `Failed ${formatScorePercent(failChance)}`;
  }

  const describeOrigins = ({ outcomes = [] }: AssessedModel) =>
    outcomes
      .map(
        ({ kind, source }) =>
          ({ marked: 'not saved', saved: 'saved', imported: source, public: source })[kind],
      )
      .join(', ');

  const columns: Column<AssessedModel>[] = [
    { key: 'name', label: 'Model', value: ({ name }) => name, cell: nameCell },
    {
      key: 'chance',
      label: 'Chance of failing',
      term: 'failChance',
      width: '214px',
      value: ({ failChance }) => failChance,
      cell: probabilityCell,
    },
    { key: 'seen', label: 'Seen', term: 'seen', width: '100px', cell: outcomeCell },
  ];
</script>

{#snippet nameCell({ name }: AssessedModel)}<ModelName {name} />{/snippet}

{#snippet probabilityCell(row: AssessedModel)}
  <div class="row">
    {#if row.isMeasured}
      <Tag tone={row.failChance === 0 ? 'good' : 'danger'}>{describeResult(row)}</Tag>
      <span class="muted small truncate" title={describeOrigins(row)}>{describeOrigins(row)}</span>
    {:else}
      <div class="grow">
        <Meter
          value={row.failChance}
          text={formatEstimatePercent(row.failChance)}
          colour="var(--calibrated)"
        />
      </div>
      <span class="range muted small number">
        {formatRange(row)}{#if row.isOutsideDomains}<abbr title="No results in this domain">*</abbr>{/if}
      </span>
    {/if}
  </div>
{/snippet}

{#snippet markButton(model: string, passed: boolean)}
  <Button
    small
    variant="quiet"
    tabindex={-1}
    icon={passed ? Check : X}
    label="I saw {model} {passed ? 'pass' : 'fail'}"
    aria-pressed={getMark(model) === passed}
    onclick={() => marks.toggle(prompt, { model, passed })}
  />
{/snippet}

{#snippet outcomeCell(row: AssessedModel)}
  <div class="buttons">
    {@render markButton(row.name, true)}
    {@render markButton(row.name, false)}
    {#if hasOrigin(row, 'saved')}
      <Button
        small
        variant="quiet"
        tabindex={-1}
        icon={Trash}
        label="Remove the saved outcome of {row.name}"
        onclick={() => removeSavedOutcome(row.name)}
      />
    {/if}
  </div>
{/snippet}

<Card title="Models" flush>
  {#snippet actions()}
    {#if showsAll || models.length < modelCount}
      <label class="row small muted">
        <input type="checkbox" bind:checked={showsAll} />All {formatCount(modelCount)}
      </label>
    {/if}
    <input
      bind:this={searchInput}
      type="search"
      aria-label="Find a model"
      placeholder="Find a model"
      bind:value={searchText}
    />
  {/snippet}
  <DataTable
    bind:this={grid}
    label="Each model’s chance of failing"
    {columns}
    {rows}
    rowHeight={44}
    maxHeight="296px"
    empty="No model has that name."
    isSelected={({ name }) => name === chosen}
    onopen={({ name }) => (chosen = name === chosen ? undefined : name)}
    onrowkey={handleRowKey}
  />
  <div class="footer row small muted">
    {#if markedOutcomes.length === 0}
      Tried this prompt? Mark a pass or a fail, or press P or F on a row. Delete removes a saved one.
    {:else}
      <span class="grow">{formatCount(markedOutcomes.length, 'outcome')} marked, and not saved yet.</span>
      <Button small onclick={() => saveMarks(markedOutcomes)}>Save to the bank</Button>
      <Button small variant="quiet" onclick={forgetMarks}>Forget</Button>
    {/if}
  </div>
  <ErrorNotice error={writeTask.error} />
</Card>

<style>
  input[type='search'] {
    --control-height: 26px;
    width: 150px;
    scroll-margin-top: 80px;
  }
  label {
    gap: 3px;
  }
  .range {
    width: 78px;
  }
  .buttons {
    display: flex;
  }
  .footer {
    min-height: 40px;
    padding: 6px 16px;
    border-top: 1px solid var(--border);
  }
</style>
