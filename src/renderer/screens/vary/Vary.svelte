<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Button from '../../components/Button.svelte';
  import Screen from '../../components/Screen.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { onPayload, openScreen } from '../../state/navigation.svelte.ts';
  import { defineViewState } from '../../state/view-state.ts';
  import Compare from './Compare.svelte';
  import Variations from './Variations.svelte';

  const VIEWS = [
    { value: 'variations', label: 'Variations' },
    { value: 'compare', label: 'Compare' },
  ] as const;

  interface VaryState {
    view: (typeof VIEWS)[number]['value'];
    prompt: string;
    answer: string;
    /** The prompt that `prompt` is compared with. */
    second: string;
  }

  const createState = (prompt: string): VaryState => ({
    view: 'variations',
    prompt,
    answer: '',
    second: prompt,
  });

  const viewState = defineViewState<VaryState>('vary');
  let form = $state(viewState.read() ?? createState(''));

  $effect(() => viewState.write($state.snapshot(form)));
  onPayload('vary', ({ prompt }) => {
    if (prompt !== form.prompt) form = createState(prompt);
  });
</script>

<Screen title="Vary and compare">
  {#snippet actions()}
    <Button variant="quiet" icon={ArrowLeft} onclick={() => openScreen('assess')}>Back to Assess</Button>
    <Tabs label="View" choices={VIEWS} bind:value={form.view} />
  {/snippet}
  <div class="stack" hidden={form.view !== 'variations'}>
    <Variations
      bind:prompt={form.prompt}
      bind:answer={form.answer}
      oncompare={(second) => (form = { ...form, second, view: 'compare' })}
    />
  </div>
  {#if form.view === 'compare'}<Compare bind:first={form.prompt} bind:second={form.second} />{/if}
</Screen>
