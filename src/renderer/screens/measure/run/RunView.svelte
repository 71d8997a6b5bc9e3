<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { untrack } from 'svelte';
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Button from '../../../components/Button.svelte';
  import Screen from '../../../components/Screen.svelte';
  import Tabs from '../../../components/Tabs.svelte';
  import AuditResult from './AuditResult.svelte';
  import Comparison from './Comparison.svelte';
  import PlacementResult from './PlacementResult.svelte';
  import PromptDialog from './PromptDialog.svelte';
  import { RUN_KINDS } from '../run-kinds.ts';
  import RunActions from './RunActions.svelte';
  import RunGrid from './RunGrid.svelte';
  import RunStatus from './RunStatus.svelte';
  import Surprises from './Surprises.svelte';

  interface Props {
    run: RunSummary;
    runs: readonly RunSummary[];
    onclose: () => void;
  }

  const { run, runs, onclose }: Props = $props();
  let view: string = $state(untrack(() => run.kind));
  let openItem: number | undefined = $state();
  const onopen = (item: number) => (openItem = item);
  const canCompare = $derived(runs.length > 1 || run.models.length > 1);
</script>

<Screen title="Measure" note={run.name} fill>
  {#snippet actions()}
    <Button variant="quiet" icon={ArrowLeft} onclick={onclose}>All runs</Button>
    <RunActions {run} onremove={onclose} />
  {/snippet}
  <RunStatus {run} />
  <Tabs
    label="View"
    bind:value={view}
    choices={[
      ...(run.kind === 'run' ? [] : [{ value: run.kind, label: RUN_KINDS[run.kind].label }]),
      { value: 'run', label: 'Responses' },
      ...(run.kind === 'placement' ? [] : [{ value: 'surprises', label: 'Predicted against measured' }]),
      { value: 'compare', label: 'Compare', disabled: !canCompare },
    ]}
  />
  <div class="view stack">
    {#if view === 'placement'}<PlacementResult {run} />
    {:else if view === 'audit'}<AuditResult {run} {onopen} />
    {:else if view === 'surprises'}<Surprises {run} {onopen} />
    {:else if view === 'compare' && canCompare}<Comparison {run} {runs} {onopen} />
    {:else}<RunGrid {run} {onopen} />{/if}
  </div>
</Screen>

{#if openItem !== undefined}<PromptDialog {run} item={openItem} onclose={() => (openItem = undefined)} />{/if}

<style>
  .view {
    flex: 1;
    min-height: 260px;
  }
</style>
