<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import FileText from '@lucide/svelte/icons/file-text';
  import type { ScoredFile } from '../../../engine/features/score-file/score-file.ts';
  import type { FileHandle } from '../../../shared/protocol.ts';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import { buildChoices } from '../../components/choice.ts';
  import EmptyState from '../../components/EmptyState.svelte';
  import EncodingSelect from '../../components/EncodingSelect.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import ModelPicker from '../../components/ModelPicker.svelte';
  import Notice from '../../components/Notice.svelte';
  import Progress from '../../components/Progress.svelte';
  import Screen from '../../components/Screen.svelte';
  import Select from '../../components/Select.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { navigation, onPayload, openScreen } from '../../state/navigation.svelte.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { status } from '../../state/status.svelte.ts';
  import { showToast } from '../../state/toasts.svelte.ts';
  import { defineViewState } from '../../state/view-state.ts';
  import { formatCount } from '../../text/format.ts';
  import { chooseFileToScore } from './open.ts';
  import Scores from './Scores.svelte';

  interface ScoringRequest {
    file: FileHandle;
    sheet?: string;
    encoding?: string;
    column?: string;
    options: { model?: string };
  }

  const viewState = defineViewState<{ request?: ScoringRequest; scored?: ScoredFile; isScoring: boolean }>(
    'score-file',
  );
  const restored = viewState.read();

  let file: FileHandle | undefined = $state.raw(restored?.request?.file);
  let sheet: string | undefined = $state(restored?.request?.sheet);
  let encoding: string | undefined = $state(restored?.request?.encoding);
  let column: string | undefined = $state(restored?.request?.column);
  let model: string | undefined = $state(restored?.request?.options.model);

  const models = $derived(status.bank?.modelNames ?? []);
  const preview = createQuery(
    (options) => file && callOperation('scoreFile.preview', { file, sheet, encoding, column }, options),
  );
  const scoringTask = new LatestTask<{ scored: ScoredFile; request: ScoringRequest } | undefined>();
  const request = $derived(file && { file, sheet, encoding, column, options: { model } });
  /** Defined only while `request` equals the request that produced the scores. */
  const result = $derived(
    JSON.stringify(scoringTask.value?.request) === JSON.stringify(request) ? scoringTask.value : undefined,
  );
  const resultId = $derived(scoringTask.value?.scored.id);

  if (restored?.request) {
    const { request, scored, isScoring } = restored;
    if (scored) scoringTask.value = { scored, request };
    else if (isScoring)
      void scoringTask.run(async (options) => {
        const resumed = await callOperation('scoreFile.resume', {}, options);
        return resumed ? { scored: resumed, request } : undefined;
      });
  }
  $effect(() => viewState.write({ request, scored: result?.scored, isScoring: scoringTask.isLoading }));

  onPayload('score-file', (payload) => {
    if ('model' in payload) model = payload.model;
    if (!payload.file) return;
    scoringTask.cancel();
    preview.value = scoringTask.error = sheet = encoding = column = undefined;
    file = payload.file;
  });
  $effect(() => {
    if (model && status.bank && !models.includes(model)) model = undefined;
  });
  $effect(() => {
    const id = resultId;
    return () => id && void callOperation('scoreFile.discard', { id });
  });

  async function scoreFile(input: ScoringRequest) {
    const response = await scoringTask.run(async (options) => ({
      scored: await callOperation('scoreFile.run', input, options),
      request: input,
    }));
    if (response && navigation.current !== 'score-file') {
      showToast(`${response.scored.name} is scored.`, { label: 'Show', run: () => openScreen('score-file') });
    }
  }
</script>

<Screen title="Score a file" note={file?.name} fill>
  {#snippet actions()}
    <Button variant="quiet" icon={ArrowLeft} onclick={() => openScreen('assess')}>One prompt</Button>
    {#if file}<Button icon={FileText} onclick={() => chooseFileToScore()}>Choose another file…</Button>{/if}
  {/snippet}
  {#if !request}
    <EmptyState
      icon={FileText}
      title="Score every prompt in a file"
      text="A table with a column of prompts (CSV, TSV, JSON, JSON Lines, Excel or Parquet), an evaluation log, a batch file, or a text file with one prompt a line. You can also drop it on this window."
    >
      <Button variant="primary" onclick={() => chooseFileToScore()}>Choose a file…</Button>
    </EmptyState>
  {:else}
    {#if preview.error || encoding !== undefined}
      <div class="row">
        <EncodingSelect files={[request.file]} disabled={scoringTask.isLoading} bind:value={encoding} />
      </div>
    {/if}
    <Loaded from={preview} step="Reading the file">
      {#snippet children(table)}
        {#if table}
          {const disabled = $derived(scoringTask.isLoading)}
          <div class="choices row wrap">
            {#if table.sheets.length > 1}
              <Select
                label="Sheet"
                width="140px"
                {disabled}
                bind:value={sheet}
                choices={[{ value: undefined, label: 'Automatic' }, ...buildChoices(table.sheets)]}
                onchange={() => (column = undefined)}
              />
            {/if}
            <Select
              label="Prompt column"
              width="160px"
              {disabled}
              value={column ?? table.column}
              choices={buildChoices(table.columns)}
              onchange={(name) => (column = name ?? undefined)}
            />
            <ModelPicker label="Score for" {disabled} bind:value={model} />
            {#if !result}
              <Button
                variant="primary"
                disabled={disabled || preview.isLoading || table.column === null}
                onclick={() => scoreFile(request)}
              >
                Score {formatCount(table.rowCount, 'prompt')}
              </Button>
            {/if}
          </div>
          <ErrorNotice error={scoringTask.error} onretry={() => scoreFile(request)} />
          {#if result}
            {#key result}<Scores scored={result.scored} {model} />{/key}
          {:else if table.column === null}
            <Notice tone="warning">Choose the column that holds the prompts.</Notice>
          {:else}
            {#if scoringTask.isLoading}
              <Card title="Scoring" note="You can use the other screens meanwhile.">
                <Progress
                  status={scoringTask.progress ??
                    status.jobs.find(({ operation }) => operation === 'scoreFile.run')}
                  oncancel={scoringTask.cancel}
                />
              </Card>
            {/if}
            {#each table.notes as note (note)}<Notice>{note}</Notice>{/each}
            <Card
              title="First prompts"
              note={table.optionColumns.length > 0
                ? `With the answer options from ${table.optionColumns.join(', ')}`
                : 'As they will be scored'}
              flush
            >
              <ol>
                {#each table.sample as prompt, index (index)}
                  <li class={['truncate', { muted: !prompt }]}><bdi>{prompt || 'Empty'}</bdi></li>
                {/each}
              </ol>
            </Card>
          {/if}
        {/if}
      {/snippet}
    </Loaded>
  {/if}
</Screen>

<style>
  .choices {
    gap: 8px 16px;
  }
  li {
    padding: 7px 16px;
    border-top: 1px solid var(--border);
  }
</style>
