<!-- @component A case's expectation, tags and note. -->
<script lang="ts">
  import type { Expectation } from '../../../../core/suites/expectation.ts';
  import type { LinkedCase } from '../../../../core/suites/references.ts';
  import Field from '../../../components/Field.svelte';
  import ExpectationFields from './ExpectationFields.svelte';

  interface Props {
    expected: Expectation | null;
    otherCases: readonly LinkedCase[];
    tags: string;
    note: string;
  }

  let { expected = $bindable(), otherCases, tags = $bindable(), note = $bindable() }: Props = $props();
</script>

<ExpectationFields bind:expected {otherCases} />
<Field label="Tags, with commas between them"><input bind:value={tags} /></Field>
<Field label="Note"><textarea rows="2" dir="auto" bind:value={note}></textarea></Field>
