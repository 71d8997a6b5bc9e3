<script lang="ts">
  import type { CallOptions } from '../../../../shared/protocol.ts';
  import { buildChoices } from '../../../components/choice.ts';
  import Select from '../../../components/Select.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { status } from '../../../state/status.svelte.ts';
  import JobDialog from '../JobDialog.svelte';

  interface Props {
    from: string;
    onclose: () => void;
  }

  const { from, onclose }: Props = $props();
  let into = $state('');
  const otherModels = $derived(status.bank?.modelNames.filter((name) => name !== from).sort() ?? []);

  async function mergeModels(options: CallOptions) {
    const successMessage = `Merged ${from} into ${into}.`;
    await callOperation('models.merge', { from, into }, options);
    return successMessage;
  }
</script>

<JobDialog title="Merge {from}" verb="Merge" disabled={into === ''} task={mergeModels} {onclose}>
  <p>
    For two names of one model. Its outcomes, and those of later imports, go to the model that you choose. You
    can undo it under Merges.
  </p>
  <Select
    label="Merge into"
    labelAt="top"
    bind:value={into}
    choices={[{ value: '', label: 'Choose a model', disabled: true }, ...buildChoices(otherModels)]}
  />
</JobDialog>
