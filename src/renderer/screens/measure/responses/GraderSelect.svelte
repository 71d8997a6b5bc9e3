<!-- @component Selects a grader specification; undefined infers it from the expected answer. -->
<script lang="ts">
  import { GRADER_NAMES, parseGrader, type GraderName } from '../../../../core/grading/grader.ts';
  import { buildChoices } from '../../../components/choice.ts';
  import Field from '../../../components/Field.svelte';
  import Select from '../../../components/Select.svelte';

  interface Props {
    value: string | undefined;
  }

  let { value = $bindable() }: Props = $props();

  const GRADER_LABELS: Record<GraderName, string> = {
    choice: 'Multiple choice',
    number: 'Number',
    boolean: 'Yes or no',
    exact: 'Exact text',
    contains: 'Contains the text',
    regex: 'Regular expression',
    json: 'JSON',
    judge: 'Rubric for a judge model',
    manual: 'By hand',
  };
  const name = $derived(value?.startsWith('number:') ? 'number' : value);
  const tolerance = $derived(value?.split(':')[1] ?? '');
</script>

<Select
  label="Grader"
  labelAt="top"
  width="190px"
  value={name}
  choices={[
    { value: undefined, label: 'Automatic' },
    ...buildChoices(GRADER_NAMES, (grader) => GRADER_LABELS[grader]),
  ]}
  onchange={(grader) => (value = grader)}
/>
{#if name === 'number'}
  <Field label="Tolerance">
    <input
      size="7"
      placeholder="0.5 or 2%"
      aria-invalid={!parseGrader(value ?? '')}
      bind:value={() => tolerance, (text) => (value = text.trim() ? `number:${text.trim()}` : 'number')}
    />
  </Field>
{/if}
