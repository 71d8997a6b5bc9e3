<script lang="ts">
  import Screen from '../../components/Screen.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { defineViewState } from '../../state/view-state.ts';
  import Accuracy from './Accuracy.svelte';
  import OodEvaluation from './OodEvaluation.svelte';

  const VIEWS = [
    { value: 'accuracy', label: 'Accuracy' },
    { value: 'outside', label: 'Outside prompts' },
  ];
  const savedView = defineViewState<string>('evaluate');
  let view = $state(savedView.read() ?? 'accuracy');
  $effect(() => savedView.write(view));
</script>

<Screen title="Evaluate">
  {#snippet actions()}<Tabs label="View" bind:value={view} choices={VIEWS} />{/snippet}
  <!-- Both views stay mounted, so that switching views does not cancel a running evaluation. -->
  <div class="stack" hidden={view !== 'accuracy'}><Accuracy /></div>
  <div class="stack" hidden={view !== 'outside'}><OodEvaluation /></div>
</Screen>
