<!-- @component The import flow: preview and options, job progress, then the report. -->
<script lang="ts">
  import type { OperationOutput } from '../../../engine/api/operations.ts';
  import type { ImportOptions } from '../../../engine/features/importing/import-options.ts';
  import type { ImportReport } from '../../../engine/features/importing/store/import-rows.ts';
  import { fromErrorData } from '../../../shared/errors.ts';
  import type { FileHandle } from '../../../shared/protocol.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Progress from '../../components/Progress.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { openScreen } from '../../state/navigation.svelte.ts';
  import { showToast, showErrorToast } from '../../state/toasts.svelte.ts';
  import { formatCount } from '../../text/format.ts';
  import { createFilePreview } from './file-preview.svelte.ts';
  import FilePreview from './FilePreview.svelte';
  import Report from './Report.svelte';
  import RerunChoice from './RerunChoice.svelte';

  interface Props {
    files: FileHandle[];
    onclose: () => void;
  }

  const { files, onclose }: Props = $props();
  let importOptions: ImportOptions = $state({});
  let rerun = $state(false);
  let isOpen = true;
  $effect(() => () => (isOpen = false));

  const filePreview = createFilePreview(() => ({ files, choices: importOptions, rerun }));
  const preview = filePreview.query;
  const hasPlaceholderModel = $derived(preview.value?.files.some(({ placeholderModel }) => placeholderModel));
  const importTask = new LatestTask<OperationOutput<'import.run'>>();
  const report = $derived(importTask.value?.imported);
  const questionCount = $derived(
    preview.value && !preview.error ? preview.value.adds.newQuestions + preview.value.adds.knownQuestions : 0,
  );
  const name = $derived(files.length === 1 ? files[0].name : formatCount(files.length, 'file'));

  const formatReportTitle = ({ sources }: ImportReport) =>
    `Imported ${getSingleItem(sources) ?? formatCount(sources.length, 'source')}`;
  const getSingleItem = <Item,>(items: Item[]) => (items.length === 1 ? items[0] : undefined);

  /** Closing the dialog leaves the job running in the status bar. */
  async function startImport() {
    const result = await importTask.run((options) =>
      callOperation('import.run', { files, choices: importOptions, rerun }, options),
    );
    if (isOpen) return;
    if (importTask.error) showErrorToast(fromErrorData(importTask.error));
    else if (result?.imported)
      showToast(formatReportTitle(result.imported), {
        label: 'Show',
        run: () => openScreen('bank', { source: getSingleItem(result.sources) }),
      });
  }

  function closeAndNavigate(...destination: Parameters<typeof openScreen>) {
    openScreen(...destination);
    onclose();
  }
</script>

<Dialog
  title={report ? formatReportTitle(report) : `Import ${name}`}
  width={report ? '680px' : '940px'}
  {onclose}
>
  {#if report}
    <Report {report} />
  {:else if importTask.isLoading}
    <Progress status={importTask.progress} />
    <p class="muted">
      Nothing is written until all of it is ready. If you close this, the import goes on in the status bar.
    </p>
  {:else}
    <ErrorNotice error={importTask.error} onretry={startImport} />
    {#if preview.value}<RerunChoice counts={preview.value.adds} bind:rerun />{/if}
    <FilePreview {files} preview={filePreview} isImport bind:choices={importOptions} />
  {/if}

  {#snippet actions()}
    {#if report && importTask.value}
      {const source = $derived(getSingleItem(report.sources))}
      {const model = $derived(getSingleItem(importTask.value.models)?.name)}
      <Button onclick={() => closeAndNavigate('bank', { source })}>Show the questions</Button>
      {#if importTask.value.models.length > 0}
        <Button variant="primary" onclick={() => closeAndNavigate('bank', { view: 'models', source, model })}>
          See where {model ? 'it is' : 'they are'} weakest
        </Button>
      {/if}
    {:else if importTask.isLoading}
      <Button onclick={importTask.cancel}>Cancel the import</Button>
    {:else}
      {#if files.length === 1 && preview.value?.needs?.choice === 'outcomeColumns'}
        <Button onclick={() => closeAndNavigate('score-file', { file: files[0] })}>
          Score its prompts instead
        </Button>
        <span class="grow"></span>
      {/if}
      <Button onclick={onclose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={questionCount === 0 || filePreview.isStale || hasPlaceholderModel}
        onclick={startImport}
      >
        Import{questionCount > 0 ? ` ${formatCount(questionCount, 'question')}` : ''}
      </Button>
    {/if}
  {/snippet}
</Dialog>
