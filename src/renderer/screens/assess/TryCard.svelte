<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { formatCount } from '../../text/format.ts';
  import ModelChooser from '../measure/endpoints/ModelChooser.svelte';
  import { toModelInputs, type ServerModelChoice } from '../measure/endpoints/server-model.ts';
  import { createRequestForm, toRequestOptions } from '../measure/request-form.ts';
  import RequestOptions from '../measure/RequestOptions.svelte';
  import AnswerKeyFields from '../measure/responses/AnswerKeyFields.svelte';
  import ResponseGroups from '../measure/responses/ResponseGroups.svelte';
  import { Trial } from './trial.svelte.ts';

  interface Props {
    prompt: string;
    domain: string | undefined;
    /** The latest trial of `prompt`. */
    trial: Trial | undefined;
    ontrial: (trial: Trial) => void;
    onclose: () => void;
  }

  const { prompt, domain, trial, ontrial, onclose }: Props = $props();

  const MAX_SAMPLES = 5;
  let form: HTMLFormElement;
  let responseGroups: { focus(): void } | undefined = $state();
  let chosen: ServerModelChoice[] = $state.raw([]);
  let requestForm = $state(createRequestForm());
  // An expected answer belongs to one prompt, so both fields are reset when `prompt` changes.
  let answer = $derived((void prompt, trial?.input.answer));
  let grader = $derived((void prompt, trial?.input.grader));
  const saveTask = new LatestTask<void>();

  export function focus() {
    form.scrollIntoView({ block: 'nearest' });
    form.querySelector<HTMLElement>('input, button, textarea')?.focus({ preventScroll: true });
  }

  async function runTrial(event: SubmitEvent) {
    event.preventDefault();
    const { judge, ...options } = toRequestOptions(requestForm);
    const models = toModelInputs(chosen);
    const newTrial = new Trial(
      {
        ...options,
        ...{ prompt, answer, grader },
        judge: grader === 'judge' ? judge : undefined,
        models,
        samples: requestForm.samples ?? 1,
      },
      models.map(({ label }, index) => ({ label, isRemote: chosen[index].isRemote })),
    );
    ontrial(newTrial);
    await newTrial.run();
    await tick();
    const focused = document.activeElement;
    if (
      trial === newTrial &&
      (focused === document.body || (form.contains(focused) && focused?.matches('button')))
    )
      responseGroups?.focus();
  }

  const saveOutcomes = (savedTrial: Trial) =>
    saveTask.run(async () => {
      const seen = savedTrial.outcomes;
      await callOperation('own.record', { prompt: savedTrial.input.prompt, domain, seen });
      savedTrial.isSaved = savedTrial.outcomes === seen;
    });
</script>

<Card title="Try it" note="Run this prompt on your own models.">
  {#snippet actions()}<Button
      small
      variant="quiet"
      icon={X}
      label="Close Try it"
      onclick={onclose}
    />{/snippet}
  <form class="stack" bind:this={form} onsubmit={runTrial}>
    <ModelChooser label="Models" bind:chosen />
    {#if chosen.length > 0}
      {#if grader === 'judge'}<ModelChooser label="Judge" isSingle bind:chosen={requestForm.judge} />{/if}
      <AnswerKeyFields bind:answer bind:grader>
        {#if trial?.task.isLoading}
          <Button onclick={trial.task.cancel}>Stop</Button>
        {:else}
          <Button type="submit" variant={trial?.responses ? 'normal' : 'primary'} icon={Play}>
            Run on {formatCount(chosen.length, 'model')}
          </Button>
        {/if}
      </AnswerKeyFields>
      <RequestOptions bind:form={requestForm} maxSamples={MAX_SAMPLES} />
    {/if}
  </form>
  {#if trial?.responses}
    {const { outcomes, isSaved } = $derived(trial)}
    <div class="status row small muted">
      <span class="grow" role="status">
        {#if isSaved}Saved to the bank.
        {:else if outcomes.length > 0}The verdict counts {formatCount(outcomes.length, 'grade')}, not saved
          yet.{/if}
        Press P or F to grade the selected response.
      </span>
      {#if outcomes.length > 0 && !isSaved}
        <Button small disabled={saveTask.isLoading} onclick={() => saveOutcomes(trial)}>
          {saveTask.isLoading ? 'Saving…' : 'Save to the bank'}
        </Button>
      {/if}
    </div>
    <ErrorNotice error={saveTask.error} />
    <ResponseGroups
      bind:this={responseGroups}
      models={trial.models}
      responses={trial.responses}
      groups={trial.input.answer?.trim() ? undefined : trial.task.value?.groups}
      ongrade={(response, grade) => trial.setGrade(response, grade)}
    />
  {:else if trial?.task.error}
    <ErrorNotice error={trial.task.error} />
  {:else if trial?.task.isLoading}
    <ResponseGroups models={trial.models} responses={trial.streams} />
  {/if}
</Card>

<style>
  form {
    gap: 10px;
    scroll-margin: 60px 0 120px;
  }
  .status {
    min-height: 24px;
  }
</style>
