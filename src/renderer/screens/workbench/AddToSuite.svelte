<script lang="ts">
  import ListPlus from '@lucide/svelte/icons/list-plus';
  import Button from '../../components/Button.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { openScreen } from '../../state/navigation.svelte.ts';
  import { showToast } from '../../state/toasts.svelte.ts';

  interface Props {
    prompt: string;
  }

  const { prompt }: Props = $props();

  async function addToSuite() {
    const { id, name, added } = await callOperation('suites.addCases', { cases: [{ prompt }] });
    await callOperation('suites.open', { id });
    showToast(added > 0 ? `Added to “${name}”.` : `“${name}” already has this prompt.`, {
      label: 'Open the Workbench',
      run: () => openScreen('workbench', { view: 'suite' }),
    });
  }
</script>

<Button icon={ListPlus} disabled={!prompt} onclick={addToSuite}>Add to suite</Button>
