<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import ExportMenu from '../../../components/ExportMenu.svelte';
  import Menu, { type MenuItem } from '../../../components/Menu.svelte';
  import NameDialog from '../../../components/NameDialog.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { openScreen } from '../../../state/navigation.svelte.ts';
  import { createQuery } from '../../../state/query.svelte.ts';
  import { TABLE_FORMATS } from '../../../state/save-table.ts';
  import { showToast } from '../../../state/toasts.svelte.ts';
  import { formatCount } from '../../../text/format.ts';
  import GraderSelect from '../responses/GraderSelect.svelte';
  import { exportRun } from './export-run.ts';
  import { cancelRun, isRunning } from './run-control.svelte.ts';

  interface Props {
    run: RunSummary;
    /** Called before the run is removed, so that its view stops querying it. */
    onremove: () => void;
  }

  const { run, onremove }: Props = $props();
  let openDialog: 'save' | 'regrade' | 'remove' | undefined = $state();
  const closeDialog = () => (openDialog = undefined);
  let grader: string | undefined = $state();
  const regradeTask = new LatestTask<void>();

  const suitesQuery = createQuery((options) => callOperation('suites.list', {}, options), ['suites']);
  /** A run of a suite has the suite's name. */
  const suite = $derived(suitesQuery.value?.suites.find(({ name }) => name === run.name));
  const hasGrades = $derived(run.passed + run.failed > 0);
  const isNextStep = $derived(run.status === 'finished' && run.ungraded === 0 && !run.savedSource);

  async function saveRun(source: string) {
    const { sources, warnings } = await callOperation('measure.save', { id: run.id, source });
    showToast([`Saved the grades to the source “${sources[0]}”.`, ...warnings].join(' '), {
      label: 'Show',
      run: () => openScreen('bank', { source: sources[0] }),
    });
  }

  async function copyToSuite(suiteId: string) {
    const { name, updated } = await callOperation('measure.copyToSuite', { id: run.id, suiteId });
    showToast(`Set the measured failure rate of ${formatCount(updated, 'case')} in “${name}”.`);
  }

  const regradeRun = () =>
    regradeTask.run(async () => {
      const { changed } = await callOperation('measure.regrade', { id: run.id, grader: grader ?? null });
      showToast(`${formatCount(changed, 'grade')} changed.`);
      closeDialog();
    });

  async function removeRun() {
    const removedRun = run;
    onremove();
    await cancelRun(removedRun);
    await callOperation('measure.remove', { id: removedRun.id });
  }

  const items: MenuItem[] = $derived([
    { label: 'Regrade…', run: () => (openDialog = 'regrade') },
    ...(suite
      ? [
          {
            label: 'Copy the failure rates to the suite',
            disabled: !hasGrades,
            run: () => copyToSuite(suite.id),
          },
        ]
      : []),
    { label: 'Remove…', danger: true, run: () => (openDialog = 'remove') },
  ]);
</script>

<Button
  variant={isNextStep && !isRunning(run) ? 'primary' : 'normal'}
  disabled={!hasGrades || isRunning(run)}
  onclick={() => (openDialog = 'save')}
>
  {run.savedSource ? 'Save again…' : 'Save to the bank…'}
</Button>
<ExportMenu
  formats={TABLE_FORMATS}
  disabled={run.completed === 0}
  onexport={(format) => exportRun(run, 'responses', format)}
/>
<Menu {items} icon={Ellipsis} label="Run actions" />

{#if openDialog === 'save'}
  <NameDialog
    title="Save the grades to the bank"
    action="Save"
    initial={run.savedSource ?? (run.kind === 'placement' ? 'placement' : run.name)}
    hint="They become outcomes in a source of this name, and scores learn from them."
    onname={saveRun}
    onclose={closeDialog}
  />
{:else if openDialog === 'regrade'}
  <Dialog title="Regrade every response" width="420px" onclose={closeDialog} onsubmit={regradeRun}>
    <p>
      This grader replaces each prompt’s own. No model is asked again, and the grades that you gave are kept.
    </p>
    <div class="row"><GraderSelect bind:value={grader} /></div>
    <ErrorNotice error={regradeTask.error} />
    {#snippet actions()}
      <Button onclick={closeDialog}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={regradeTask.isLoading}>Regrade</Button>
    {/snippet}
  </Dialog>
{:else if openDialog === 'remove'}
  <Dialog title="Remove “{run.name}”?" width="420px" onclose={closeDialog}>
    <p>
      Its {formatCount(run.completed, 'response')} cannot be brought back.
      {#if run.savedSource}The outcomes saved to “{run.savedSource}” stay in the bank.{/if}
    </p>
    {#snippet actions()}
      <Button onclick={closeDialog}>Cancel</Button>
      <Button variant="danger" onclick={removeRun}>Remove</Button>
    {/snippet}
  </Dialog>
{/if}
