<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { DEFAULT_BUDGET } from '../../../core/triage/triage.ts';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Field from '../../components/Field.svelte';
  import ModelPicker from '../../components/ModelPicker.svelte';
  import Progress from '../../components/Progress.svelte';
  import Screen from '../../components/Screen.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { navigation, onPayload, openScreen } from '../../state/navigation.svelte.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { defineViewState } from '../../state/view-state.ts';
  import TriageResult from './TriageResult.svelte';

  interface TriageState {
    /** The id and file name of a result of `scoreFile.run`. */
    scored?: { id: string; name: string };
    usual?: string;
    stronger?: string;
    budgetPercent: number;
    reviews: boolean;
  }

  const viewState = defineViewState<TriageState>('triage');
  const form: TriageState = $state(
    viewState.read() ?? { budgetPercent: 100 * DEFAULT_BUDGET, reviews: true },
  );

  $effect(() => viewState.write($state.snapshot(form)));
  onPayload('triage', ({ id, name, model }) => {
    if (id === form.scored?.id) return;
    form.scored = { id, name };
    form.usual = model;
    if (form.stronger === model) form.stronger = undefined;
  });

  // The query reruns when the screen is opened, because the bank may have gained outcomes. It is idle meanwhile.
  const query = createQuery((options) => {
    const { scored, usual, stronger } = form;
    if (!scored || navigation.current !== 'triage') return undefined;
    return callOperation('triage.prepare', { id: scored.id, usual, stronger }, options);
  });
</script>

<Screen title="Triage" note={form.scored?.name} fill>
  {#snippet actions()}
    <Button variant="quiet" icon={ArrowLeft} onclick={() => openScreen('score-file')}>
      Back to the scores
    </Button>
  {/snippet}
  {#if !form.scored}
    <EmptyState title="Score a file first" text="Triage chooses which of its prompts to escalate." />
  {:else}
    <div class="choices row wrap">
      <ModelPicker label="Usual model" emptyLabel="The average model" bind:value={form.usual} />
      <ModelPicker label="Stronger model" emptyLabel="Not chosen" bind:value={form.stronger} />
      <div class="row">
        <Field label="Can escalate" inline>
          <input
            type="range"
            min="0"
            max="100"
            aria-valuetext="{form.budgetPercent}%"
            bind:value={form.budgetPercent}
          />
        </Field>
        <strong>{form.budgetPercent}%</strong>
      </div>
    </div>
    {#if query.error}
      <ErrorNotice error={query.error} onretry={query.retry} />
    {:else if query.isLoading}
      <Progress status={query.progress ?? { step: 'Ranking the prompts' }} />
    {:else if query.value}
      <TriageResult
        scored={form.scored}
        input={query.value}
        budget={form.budgetPercent / 100}
        bind:reviews={form.reviews}
      />
    {/if}
  {/if}
</Screen>

<style>
  .choices {
    gap: 8px 18px;
  }
  input {
    width: 130px;
  }
</style>
