<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import type { Run } from '../../../core/evaluation/run.ts';
  import type { OperationInput } from '../../../engine/api/operations.ts';
  import type { FileHandle } from '../../../shared/protocol.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import ExportMenu from '../../components/ExportMenu.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import Progress from '../../components/Progress.svelte';
  import Select from '../../components/Select.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import LabelledFileDialog from '../import/LabelledFileDialog.svelte';
  import { exportRun, RUN_EXPORT_FORMATS } from './export-run.ts';
  import { formatRunLabel } from './run-text.ts';
  import RunKindPicker from './RunKindPicker.svelte';
  import RunView from './RunView.svelte';

  const runs = createQuery((options) => callOperation('runs.list', {}, options), ['runs']);
  const runOptions = $derived(
    (runs.value ?? []).map((run) => ({ value: run.id, label: formatRunLabel(run) })),
  );

  let selectedId: string | undefined = $state();
  let comparedId: string | undefined = $state();
  let dialog: 'new' | 'delete' | undefined = $state();

  let labelledFile: FileHandle | undefined = $state.raw();

  const displayedId = $derived(
    (runOptions.find(({ value }) => value === selectedId) ?? runOptions[0])?.value,
  );
  const comparisonOptions = $derived(runOptions.filter(({ value }) => value !== displayedId));
  const validComparedId = $derived(comparisonOptions.find(({ value }) => value === comparedId)?.value);
  const displayedRun = createQuery((options) =>
    displayedId ? callOperation('runs.get', { id: displayedId }, options) : undefined,
  );
  const comparedRun = createQuery((options) =>
    validComparedId ? callOperation('runs.get', { id: validComparedId }, options) : undefined,
  );
  const runRequest = new LatestTask<Run>();
  const closeDialog = () => (dialog = undefined);

  async function startRun(request: OperationInput<'evaluate'>) {
    closeDialog();
    labelledFile = request.choices ? undefined : request.file;
    if (labelledFile) return;
    const run = await runRequest.run((options) => callOperation('evaluate', request, options));
    if (run) selectedId = run.id;
  }

  async function removeRun() {
    await callOperation('runs.remove', { id: displayedId });
    closeDialog();
  }
</script>

{#if runOptions.length > 0}
  <div class="row toolbar">
    <Select
      label="Run"
      width="min(340px, 29cqw)"
      value={displayedId}
      choices={runOptions}
      onchange={(id) => (selectedId = id)}
    />
    <Select
      label="Compare with"
      width="min(340px, 20cqw)"
      value={validComparedId}
      choices={[{ value: undefined, label: 'Nothing' }, ...comparisonOptions]}
      disabled={comparisonOptions.length === 0}
      onchange={(id) => (comparedId = id)}
    />
    <span class="grow"></span>
    <Button variant="quiet" icon={Trash} label="Delete this run" onclick={() => (dialog = 'delete')} />
    <ExportMenu
      formats={RUN_EXPORT_FORMATS}
      onexport={(format) => displayedRun.value && exportRun(displayedRun.value, format, comparedRun.value)}
    />
    <Button variant="primary" icon={Plus} disabled={runRequest.isLoading} onclick={() => (dialog = 'new')}>
      New run
    </Button>
  </div>
{/if}

{#if runRequest.isLoading}<Notice>
    <Progress status={runRequest.progress} oncancel={runRequest.cancel} />
  </Notice>{/if}
<ErrorNotice error={runRequest.error} onretry={runRequest.retry} />
<ErrorNotice error={comparedRun.error} onretry={comparedRun.retry} />

<Loaded from={runs}>
  {#if runOptions.length > 0}
    <Loaded from={displayedRun}>
      {#snippet children(run)}<RunView {run} other={comparedRun.value} />{/snippet}
    </Loaded>
  {:else}
    <div class="intro">
      <h2>Check the scores against measured outcomes</h2>
      <p class="muted">
        Each run scores questions that the scorers have not seen, and is saved for comparison.
      </p>
    </div>
    <RunKindPicker disabled={runRequest.isLoading} onstart={startRun} />
  {/if}
</Loaded>

{#if labelledFile}
  {const file = $derived(labelledFile)}
  <LabelledFileDialog
    {file}
    onstart={(choices) => startRun({ kind: 'file', file, choices })}
    onclose={() => (labelledFile = undefined)}
  />
{:else if dialog === 'new'}
  <Dialog title="New run" width="820px" onclose={closeDialog}><RunKindPicker onstart={startRun} /></Dialog>
{:else if dialog === 'delete'}
  <Dialog title="Delete this run?" width="420px" onclose={closeDialog} onsubmit={removeRun}>
    <p>{displayedRun.value && formatRunLabel(displayedRun.value)}</p>
    {#snippet actions()}
      <Button onclick={closeDialog}>Cancel</Button>
      <Button variant="danger" type="submit">Delete</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .toolbar {
    gap: 10px;
  }
  .intro {
    padding-top: 18px;
  }
  h2 {
    font-size: 17px;
  }
</style>
