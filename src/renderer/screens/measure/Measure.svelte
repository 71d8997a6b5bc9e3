<script lang="ts">
  import type { RunSummary } from '../../../engine/features/measure/summary.ts';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Screen from '../../components/Screen.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { navigation, onPayload, openScreen } from '../../state/navigation.svelte.ts';
  import { defineViewState } from '../../state/view-state.ts';
  import NewRunDialog from './NewRunDialog.svelte';
  import { RUN_KINDS } from './run-kinds.ts';
  import { createRunQuery, isRunning, startRun } from './run/run-control.svelte.ts';
  import RunView from './run/RunView.svelte';
  import RunList from './RunList.svelte';

  const savedRunId = defineViewState<string | undefined>('measure');
  let runId = $state(savedRunId.read());
  let newRun: { kind: RunSummary['kind']; suiteId?: string } | undefined = $state.raw();
  const runsQuery = createRunQuery((options) => callOperation('measure.list', {}, options));
  const runs = $derived(runsQuery.value ?? []);

  $effect(() => savedRunId.write(runId));
  // A modal dialog on a hidden screen would make the visible screen inert.
  $effect(() => {
    if (navigation.current !== 'measure') newRun = undefined;
  });
  onPayload('measure', (payload) => {
    if ('runId' in payload) runId = payload.runId;
    else newRun = { kind: 'run', suiteId: payload.suiteId };
  });

  function startCreatedRun(run: RunSummary) {
    runsQuery.value = [run, ...runs.filter(({ id }) => id !== run.id)];
    runId = run.id;
    newRun = undefined;
    if (!isRunning(run)) startRun(run);
  }
</script>

{#each runs.filter(({ id }) => id === runId) as run (run.id)}
  <RunView {run} {runs} onclose={() => (runId = undefined)} />
{:else}
  <Screen title="Measure" note="Run prompts on your own models, and learn from the grades." fill>
    {#snippet actions()}
      <Button variant="quiet" onclick={() => openScreen('settings', { section: 'endpoints' })}>
        Model servers
      </Button>
    {/snippet}
    <div class="kinds">
      {#each ['run', 'placement', 'audit'] as const as kind (kind)}
        {const { title, description } = $derived(RUN_KINDS[kind])}
        <Card {title}>
          <p class="muted grow">{description}</p>
          <div>
            <Button variant={kind === 'run' ? 'primary' : 'normal'} onclick={() => (newRun = { kind })}>
              New {kind}…
            </Button>
          </div>
        </Card>
      {/each}
    </div>
    <Loaded from={runsQuery}><RunList {runs} onopen={({ id }) => (runId = id)} /></Loaded>
  </Screen>
{/each}

{#if newRun}
  <NewRunDialog
    kind={newRun.kind}
    initialSuiteId={newRun.suiteId}
    oncreate={startCreatedRun}
    onclose={() => (newRun = undefined)}
  />
{/if}

<style>
  .kinds {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--gap);
  }
</style>
