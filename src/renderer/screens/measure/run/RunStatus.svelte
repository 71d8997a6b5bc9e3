<!-- @component A run's progress, its totals by model, and its next step. -->
<script lang="ts">
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Button from '../../../components/Button.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import Notice from '../../../components/Notice.svelte';
  import Progress from '../../../components/Progress.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { navigation } from '../../../state/navigation.svelte.ts';
  import { formatCount, formatPercent } from '../../../text/format.ts';
  import ModelLabel from '../endpoints/ModelLabel.svelte';
  import GradingQueue from './GradingQueue.svelte';
  import { cancelRun, createRunQuery, isRunning, startRun, startTasks } from './run-control.svelte.ts';

  interface Props {
    run: RunSummary;
  }

  const { run }: Props = $props();
  const id = $derived(run.id);
  const startTask = $derived(startTasks.get(id));
  let isQueueOpen = $state(false);
  // The queue listens to the whole window's keys, so it must not stay open behind another screen.
  $effect(() => {
    if (navigation.current !== 'measure') isQueueOpen = false;
  });
  const ungradedQuery = createRunQuery(async (options) => {
    const [queue, reasons] = await Promise.all([
      callOperation('measure.ungraded', { id, limit: 1 }, options),
      callOperation('measure.ungradedReasons', { id }, options),
    ]);
    return { gradableCount: queue.total, commonest: reasons.at(0) };
  });
  const { gradableCount = 0, commonest } = $derived({ ...ungradedQuery.value });
</script>

<section class="stack" aria-label="Status">
  <ul>
    {#each run.models as model, index (index)}
      <li>
        <ModelLabel {model} />
        <p class="muted small">
          <!-- A placement's questions adapt to the model, so its failure rate says little. -->
          {#if model.failureRate !== null && run.kind !== 'placement'}<strong>
              {formatPercent(model.failureRate)} failed
            </strong>{/if}
          {formatCount(model.passed)} passed, {formatCount(model.failed)} failed{#if model.ungraded > 0}, {formatCount(
              model.ungraded,
            )} ungraded{/if}
        </p>
      </li>
    {/each}
    {#if run.judge}<li>
        <ModelLabel model={run.judge} />
        <p class="muted small">Judge</p>
      </li>{/if}
  </ul>
  {#if isRunning(run)}
    <Progress
      status={startTask?.progress ?? { step: 'Asking the models', done: run.completed, total: run.total }}
      oncancel={() => cancelRun(run)}
    />
  {:else}
    <ErrorNotice error={startTask?.error} />
    {#if run.status === 'stopped'}
      <Notice tone="warning">
        Stopped at {formatCount(run.completed)} of {formatCount(run.total, 'response')}. Resuming asks only
        for the rest.
        {#snippet actions()}<Button small variant="primary" onclick={() => startRun(run)}>
            Resume
          </Button>{/snippet}
      </Notice>
    {/if}
    {#if run.ungraded > 0}
      <Notice>
        {formatCount(run.ungraded, 'response is', 'responses are')} ungraded.
        {#if commonest}<span class="muted">
            {commonest.count < run.ungraded ? 'Most often: ' : ''}{commonest.reason}
          </span>{/if}
        {#snippet actions()}
          {#if run.errors > 0 && run.status === 'finished'}
            <Button small onclick={() => startRun(run)}>Retry {formatCount(run.errors, 'request')}</Button>
          {/if}
          {#if gradableCount > 0}
            <Button
              small
              variant={run.status === 'finished' ? 'primary' : 'normal'}
              onclick={() => (isQueueOpen = true)}
            >
              Grade {formatCount(gradableCount)} by hand
            </Button>
          {/if}
        {/snippet}
      </Notice>
    {/if}
  {/if}
  {#if run.notes.length > 0 || run.reused > 0}
    <p class="muted small">
      {run.notes.join(' ')}
      {#if run.reused > 0}{formatCount(run.reused, 'response was', 'responses were')} reused from an earlier run.{/if}
    </p>
  {/if}
</section>

{#if isQueueOpen}<GradingQueue {run} onclose={() => (isQueueOpen = false)} />{/if}

<style>
  section {
    flex: none;
    gap: 10px;
    padding: 11px 16px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(270px, 1fr));
    gap: 8px 20px;
  }
  li {
    min-width: 0;
  }
  strong {
    margin-right: 6px;
    color: var(--text);
    font-size: 15px;
  }
</style>
