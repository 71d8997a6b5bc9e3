<!-- @component One prompt of a run with all its responses, where grades and the expected answer can be corrected. -->
<script lang="ts">
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { openScreen } from '../../../state/navigation.svelte.ts';
  import AnswerKeyFields from '../responses/AnswerKeyFields.svelte';
  import ResponseGroups from '../responses/ResponseGroups.svelte';
  import PromptText from './PromptText.svelte';
  import { createRunQuery } from './run-control.svelte.ts';

  interface Props {
    run: RunSummary;
    item: number;
    onclose: () => void;
  }

  const { run, item, onclose }: Props = $props();
  const id = $derived(run.id);
  const itemQuery = createRunQuery((options) => callOperation('measure.responses', { id, item }, options));
  const regradeTask = new LatestTask<void>();
  let answerKey: { answer?: string; grader?: string } | undefined = $state();
  let responseGroups: { focus(): void } | undefined = $state();

  $effect(() => responseGroups?.focus());

  const regradeItem = () =>
    regradeTask.run(async () => {
      if (!answerKey) return;
      const { answer, grader } = answerKey;
      await callOperation('measure.regrade', {
        id,
        item,
        answer: answer?.trim() || null,
        grader: grader ?? null,
      });
      answerKey = undefined;
    });

  function openInAssess(prompt: string) {
    openScreen('assess', { prompt });
    onclose();
  }
</script>

<Dialog title="Responses" width="860px" {onclose} onsubmit={regradeItem}>
  <Loaded from={itemQuery}>
    {#snippet children({ prompt, answer, grader, responses, groups })}
      <PromptText {prompt} {answer} />
      {#if answerKey}
        <AnswerKeyFields bind:answer={answerKey.answer} bind:grader={answerKey.grader}>
          <Button type="submit" variant="primary" disabled={regradeTask.isLoading}>Regrade</Button>
        </AnswerKeyFields>
        <ErrorNotice error={regradeTask.error} />
      {/if}
      {#if responses.length === 0}
        <p class="muted">No model has been asked this prompt.</p>
      {:else}
        <ResponseGroups
          bind:this={responseGroups}
          models={run.models}
          {responses}
          groups={answer ? undefined : groups}
          ongrade={({ model, sample }, grade) =>
            callOperation('measure.correct', { id, item, model, sample, grade })}
        />
      {/if}
      <div class="row">
        <span class="muted small grow">Press P or F to grade the selected response.</span>
        <Button
          small
          disabled={answerKey !== undefined}
          onclick={() => (answerKey = { answer: answer ?? undefined, grader: answer ? grader : undefined })}
        >
          Change the expected answer
        </Button>
        <Button small onclick={() => openInAssess(prompt)}>Open in Assess</Button>
      </div>
    {/snippet}
  </Loaded>
</Dialog>
