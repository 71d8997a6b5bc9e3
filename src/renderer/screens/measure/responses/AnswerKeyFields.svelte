<script lang="ts">
  import type { Snippet } from 'svelte';
  import { MAX_ANSWER_LENGTH } from '../../../../core/grading/grader.ts';
  import Field from '../../../components/Field.svelte';
  import GraderSelect from './GraderSelect.svelte';

  interface Props {
    answer: string | undefined;
    grader: string | undefined;
    /** Buttons at the end of the row. */
    children?: Snippet;
  }

  let { answer = $bindable(), grader = $bindable(), children }: Props = $props();
</script>

<div class="fields row">
  <div class="grow">
    <Field label={grader === 'judge' ? 'Rubric' : 'Expected answer'}>
      <textarea rows="1" dir="auto" placeholder="Optional" maxlength={MAX_ANSWER_LENGTH} bind:value={answer}
      ></textarea>
    </Field>
  </div>
  <GraderSelect bind:value={grader} />
  {@render children?.()}
</div>

<style>
  .fields {
    align-items: end;
  }
  textarea {
    min-height: var(--control-height);
    max-height: 120px;
    padding-block: 4px;
    field-sizing: content;
    resize: none;
  }
</style>
