<script lang="ts">
  import { untrack } from 'svelte';
  import {
    splitTags,
    type CaseContent,
    type Suite,
    type SuiteCase,
    MAX_CASE_NAME_LENGTH,
  } from '../../../../core/suites/suite.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import Field from '../../../components/Field.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { openScreen } from '../../../state/navigation.svelte.ts';
  import { showToast } from '../../../state/toasts.svelte.ts';
  import AnswerKeyFields from '../../measure/responses/AnswerKeyFields.svelte';
  import CaseFields from './CaseFields.svelte';

  interface Props {
    suite: Suite;
    original: SuiteCase;
    onclose: () => void;
  }

  const { suite, original, onclose }: Props = $props();
  const initialCase = untrack(() => original);
  const form = $state({ ...initialCase, tags: initialCase.tags.join(', ') });
  const saveRequest = new LatestTask<void>();

  const saveCase = (content: CaseContent | null) =>
    saveRequest.run(async () => {
      const index = suite.cases.findIndex(({ id }) => id === initialCase.id);
      const { id } = await callOperation('suites.setCase', { id: suite.id, caseId: initialCase.id, content });
      if (!content)
        showToast('Removed the case.', {
          label: 'Undo',
          run: () => callOperation('suites.restoreCase', { id, index, removed: initialCase }),
        });
      onclose();
    });

  /** A field that was not edited keeps its exact text. */
  function saveForm() {
    const prompt = form.prompt === initialCase.prompt ? form.prompt : form.prompt.trim();
    const tags = form.tags === initialCase.tags.join(', ') ? initialCase.tags : splitTags(form.tags);
    return saveCase({
      ...form,
      prompt,
      tags,
      name: form.name?.trim() || undefined,
      answer: form.answer?.trim() || undefined,
      failureRate: form.failureRate ?? undefined,
    });
  }

  function openInAssess() {
    openScreen('assess', { prompt: form.prompt });
    onclose();
  }
</script>

<Dialog title="Edit the case" width="620px" {onclose} onsubmit={saveForm}>
  <Field label="Prompt"><textarea rows="4" dir="auto" bind:value={form.prompt}></textarea></Field>
  <AnswerKeyFields bind:answer={form.answer} bind:grader={form.grader} />
  <CaseFields
    otherCases={suite.cases.filter(({ id }) => id !== initialCase.id)}
    bind:expected={form.expected}
    bind:tags={form.tags}
    bind:note={form.note}
  />
  <details open={initialCase.name !== undefined || initialCase.failureRate !== undefined}>
    <summary class="muted small">Name and measured failure rate</summary>
    <div class="row">
      <Field label="Name, for other cases to refer to">
        <input maxlength={MAX_CASE_NAME_LENGTH} bind:value={form.name} />
      </Field>
      <Field label="Measured failure rate, 0 to 1">
        <input type="number" min="0" max="1" step="any" bind:value={form.failureRate} />
      </Field>
    </div>
  </details>
  {#if initialCase.failureRate !== undefined && form.failureRate === initialCase.failureRate && form.prompt !== initialCase.prompt}
    <p class="muted small">
      That rate was measured on the prompt before your edit. Clear it if it no longer holds.
    </p>
  {/if}
  {#if suite.about}<p class="muted small">
      “{suite.name}” is built in, so your change goes to a copy of it.
    </p>{/if}
  <ErrorNotice error={saveRequest.error} />
  {#snippet actions()}
    <Button variant="danger" disabled={saveRequest.isLoading} onclick={() => saveCase(null)}>Remove</Button>
    <Button variant="quiet" onclick={openInAssess}>Open in Assess</Button>
    <span class="grow"></span>
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={saveRequest.isLoading}>Save</Button>
  {/snippet}
</Dialog>

<style>
  summary {
    cursor: pointer;
  }
  details > div {
    margin-top: 8px;
  }
</style>
