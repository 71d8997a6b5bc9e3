<!-- @component Creates a run, an audit or a placement. No prompt is sent until `oncreate` starts it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { RunSummary } from '../../../engine/features/measure/summary.ts';
  import type { CallOptions } from '../../../shared/protocol.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Field from '../../components/Field.svelte';
  import Progress from '../../components/Progress.svelte';
  import Select from '../../components/Select.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import ModelChooser from './endpoints/ModelChooser.svelte';
  import { toModelInputs, type ServerModelChoice } from './endpoints/server-model.ts';
  import FileSource, { type FileChoices } from './FileSource.svelte';
  import { createRequestForm, toRequestOptions } from './request-form.ts';
  import RequestOptions from './RequestOptions.svelte';
  import GraderSelect from './responses/GraderSelect.svelte';
  import { RUN_KINDS } from './run-kinds.ts';

  interface Props {
    kind: RunSummary['kind'];
    initialSuiteId?: string;
    oncreate: (run: RunSummary) => void;
    onclose: () => void;
  }

  const { kind, initialSuiteId, oncreate, onclose }: Props = $props();
  const suitesQuery = createQuery((options) => callOperation('suites.list', {}, options), ['suites']);
  const createTask = new LatestTask<void>();
  $effect(() => createTask.cancel);

  /** Undefined selects a file. */
  let suiteId = $state(untrack(() => initialSuiteId));
  let fileChoices: FileChoices = $state({});
  let chosen: ServerModelChoice[] = $state.raw([]);
  let form = $state(createRequestForm());
  let grader: string | undefined = $state();
  let promptCount = $state(untrack(() => (kind === 'audit' ? 50 : 60)));
  let concurrency: number | null = $state(null);
  let isFresh = $state(false);
  let wantsJudge = $state(false);

  const hasJudge = $derived(wantsJudge || grader === 'judge');
  const prompts = $derived(
    suiteId ? { suiteId } : fileChoices.file && { ...fileChoices, file: fileChoices.file },
  );
  const isComplete = $derived(chosen.length > 0 && (kind === 'placement' || prompts !== undefined));

  function createRun(options: CallOptions) {
    const models = toModelInputs(chosen);
    const { judge, ...requestOptions } = toRequestOptions(form);
    const shared = {
      ...requestOptions,
      judge: hasJudge ? judge : undefined,
      concurrency: concurrency ?? undefined,
      fresh: isFresh,
    };
    if (kind === 'placement' || !prompts)
      return callOperation(
        'measure.createPlacement',
        { ...shared, model: models[0], questions: promptCount },
        options,
      );
    const input = { ...shared, prompts, grader };
    return kind === 'audit'
      ? callOperation('measure.createAudit', { ...input, model: models[0], sampleSize: promptCount }, options)
      : callOperation('measure.createRun', { ...input, models, samples: form.samples ?? 1 }, options);
  }

  function onsubmit() {
    if (isComplete && !createTask.isLoading)
      void createTask.run((options) => createRun(options).then(oncreate));
  }
</script>

<Dialog title={RUN_KINDS[kind].title} width="700px" {onclose} {onsubmit}>
  <p class="muted">{RUN_KINDS[kind].description}</p>
  {#if kind === 'run'}
    <Select
      label="Prompts"
      labelAt="top"
      bind:value={suiteId}
      choices={[
        { value: undefined, label: 'A file' },
        ...(suitesQuery.value?.suites ?? []).map(({ id, name }) => ({ value: id, label: `Suite: ${name}` })),
      ]}
    />
  {/if}
  {#if kind !== 'placement' && !suiteId}<FileSource bind:choices={fileChoices} />{/if}
  <ModelChooser label={kind === 'run' ? 'Models' : 'Model'} isSingle={kind !== 'run'} bind:chosen />
  {#if kind !== 'run'}
    <Field label={kind === 'audit' ? 'Rows to grade' : 'Questions'} inline>
      <input class="count" type="number" required min={kind === 'audit' ? 1 : 5} bind:value={promptCount} />
    </Field>
  {/if}
  <RequestOptions bind:form maxSamples={kind === 'run' ? 100 : 1}>
    {#if kind !== 'placement'}
      <div class="row">
        <GraderSelect bind:value={grader} />
        <Field label="Requests at once">
          <input class="count" type="number" min="1" max="32" placeholder="1" bind:value={concurrency} />
        </Field>
      </div>
      <label class="row">
        <input
          type="checkbox"
          disabled={grader === 'judge'}
          bind:checked={() => hasJudge, (checked) => (wantsJudge = checked)}
        />
        Have a judge model apply the rubrics
      </label>
      {#if hasJudge}<ModelChooser label="Judge" isSingle bind:chosen={form.judge} />{/if}
    {/if}
    <label class="row">
      <input type="checkbox" bind:checked={isFresh} />Ask again instead of reusing stored responses
    </label>
  </RequestOptions>
  <ErrorNotice error={createTask.error} />
  {#snippet actions()}
    {#if createTask.isLoading}<div class="grow"><Progress status={createTask.progress} /></div>{/if}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={!isComplete || createTask.isLoading}>Start</Button>
  {/snippet}
</Dialog>

<style>
  .count {
    width: 100px;
  }
</style>
