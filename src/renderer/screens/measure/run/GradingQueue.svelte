<!-- @component Shows the ungraded responses one at a time, for grading by keyboard. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { OperationOutput } from '../../../../engine/api/operations.ts';
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import EmptyState from '../../../components/EmptyState.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { formatCount } from '../../../text/format.ts';
  import { getGradeForKey, type UserGrade } from '../responses/grade-keys.ts';
  import ResponseView from '../responses/ResponseView.svelte';
  import PromptText from './PromptText.svelte';

  interface Props {
    run: RunSummary;
    onclose: () => void;
  }

  const { run, onclose }: Props = $props();

  /** A batch is not reloaded while it is graded, so a key press never waits and never grades an unseen response. */
  const batchTask = new LatestTask<OperationOutput<'measure.ungraded'>>();
  /** The user's action on each response of the batch so far; null is a skip. */
  let grades: (UserGrade | null)[] = $state([]);
  let skippedBefore = $state(0);
  const current = $derived(batchTask.isLoading ? undefined : batchTask.value?.rows.at(grades.length));
  const remainingCount = $derived((batchTask.value?.total ?? 0) - skippedBefore - grades.length);

  function loadNextBatch() {
    skippedBefore += grades.filter((grade) => grade === null).length;
    grades = [];
    void batchTask.run((options) =>
      callOperation('measure.ungraded', { id: run.id, offset: skippedBefore, limit: 200 }, options),
    );
  }
  onMount(loadNextBatch);

  function storeGrade(index: number, grade: UserGrade | null) {
    const response = batchTask.value?.rows[index].response;
    if (!response) return undefined;
    const { item, model, sample } = response;
    return callOperation('measure.correct', { id: run.id, item, model, sample, grade });
  }

  async function gradeCurrent(grade: UserGrade | null) {
    if (!current) return;
    const index = grades.push(grade) - 1;
    if (grade) await storeGrade(index, grade);
    if (!current && !batchTask.isLoading && remainingCount > 0) loadNextBatch();
  }

  async function undoGrade() {
    if (grades.pop()) await storeGrade(grades.length, null);
  }

  function onkeydown(event: KeyboardEvent) {
    const grade = getGradeForKey(event);
    if (grade) void gradeCurrent(grade);
    else if (event.key === 'ArrowRight') void gradeCurrent(null);
    else if (event.key === 'ArrowLeft') void undoGrade();
  }
</script>

<svelte:window {onkeydown} />

<Dialog title="Grade by hand" width="680px" {onclose}>
  <div class="content stack">
    <Loaded from={batchTask}>
      {#if current}
        {#key current}
          <PromptText prompt={current.prompt} answer={current.answer} />
          <ResponseView
            model={run.models[current.response.model]}
            response={current.response}
            sampleCount={run.samples}
          />
        {/key}
      {:else if !batchTask.isLoading && remainingCount <= 0}
        <EmptyState title="Nothing left to grade">
          <Button variant="primary" onclick={onclose}>Done</Button>
        </EmptyState>
      {/if}
    </Loaded>
  </div>
  {#snippet actions()}
    <span class="muted grow" role="status">{formatCount(Math.max(0, remainingCount))} left</span>
    <Button variant="quiet" disabled={grades.length === 0} onclick={undoGrade}>Back <kbd>←</kbd></Button>
    <Button variant="quiet" disabled={!current} onclick={() => gradeCurrent(null)}>Skip <kbd>→</kbd></Button>
    <Button disabled={!current} onclick={() => gradeCurrent('pass')}>Pass <kbd>P</kbd></Button>
    <Button disabled={!current} onclick={() => gradeCurrent('fail')}>Fail <kbd>F</kbd></Button>
  {/snippet}
</Dialog>

<style>
  .content {
    flex: none;
    min-height: 260px;
  }
  kbd {
    padding: 0 5px;
    border: 1px solid var(--border-strong);
    border-radius: 4px;
    font: inherit;
    font-size: 11px;
  }
</style>
