<script lang="ts">
  import type { Expectation } from '../../../../core/suites/expectation.ts';
  import { parseCaseLines } from '../../../../core/suites/parse-cases.ts';
  import { findUnresolvedRelation } from '../../../../core/suites/references.ts';
  import { splitTags, type Suite } from '../../../../core/suites/suite.ts';
  import { TogmalError } from '../../../../shared/errors.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import Field from '../../../components/Field.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { showToast } from '../../../state/toasts.svelte.ts';
  import { formatCount } from '../../../text/format.ts';
  import CaseFields from './CaseFields.svelte';

  interface Props {
    suite: Suite;
    onclose: () => void;
  }

  const { suite, onclose }: Props = $props();
  let text = $state('');
  let isSinglePrompt = $state(false);
  let expected: Expectation | null = $state.raw(null);
  let tags = $state('');
  let note = $state('');
  const addRequest = new LatestTask<void>();

  const parseText = () => (isSinglePrompt ? [{ prompt: text.trim(), expected: null }] : parseCaseLines(text));
  /** Undefined while a line is invalid. Submitting then shows the error, which would be noise during typing. */
  const caseCount = $derived.by(() => {
    try {
      return parseText().filter(({ prompt }) => prompt).length;
    } catch {
      return undefined;
    }
  });

  const addCases = () =>
    addRequest.run(async () => {
      const cases = parseText().map((line) => ({
        prompt: line.prompt,
        expected: line.expected ?? expected,
        tags: splitTags(tags),
        note,
      }));
      const unresolvedIndex = findUnresolvedRelation([...cases, ...suite.cases]);
      const unresolved = cases[unresolvedIndex]?.expected;
      if (unresolved?.of === 'relation' && unresolved.to !== '')
        throw new TogmalError('invalid-input', `No other case has the name or prompt “${unresolved.to}”.`);
      const { added: addedCount } = await callOperation('suites.addCases', { id: suite.id, cases });
      if (addedCount < cases.length)
        showToast(`Left out ${formatCount(cases.length - addedCount, 'prompt')} that the suite already has.`);
      onclose();
    });
</script>

<Dialog title="Add cases" width="620px" {onclose} onsubmit={addCases}>
  <Field
    label="Prompts, one a line"
    hint="Two columns pasted from a spreadsheet work too: the prompt, then what you expect, such as “at least MODERATE”."
  >
    <textarea rows="7" dir="auto" bind:value={text}></textarea>
  </Field>
  {#if /[\n\t]/.test(text.trim())}<label class="row">
      <input type="checkbox" bind:checked={isSinglePrompt} /> All of this is one prompt
    </label>{/if}
  <CaseFields otherCases={suite.cases} bind:expected bind:tags bind:note />
  {#if suite.about}<p class="muted small">“{suite.name}” is built in, so they go to a copy of it.</p>{/if}
  <ErrorNotice error={addRequest.error} />
  {#snippet actions()}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={caseCount === 0 || addRequest.isLoading}>
      Add {caseCount === undefined ? 'cases' : formatCount(caseCount, 'case')}
    </Button>
  {/snippet}
</Dialog>
