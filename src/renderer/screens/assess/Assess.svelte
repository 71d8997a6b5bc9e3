<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import MapPin from '@lucide/svelte/icons/map-pin';
  import Shuffle from '@lucide/svelte/icons/shuffle';
  import Play from '@lucide/svelte/icons/play';
  import { tick } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import { TRUNCATION_NOTE } from '../../../core/prompts/truncation.ts';
  import Button from '../../components/Button.svelte';
  import { buildChoices } from '../../components/choice.ts';
  import EmptyState from '../../components/EmptyState.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import ModelPicker from '../../components/ModelPicker.svelte';
  import Notice from '../../components/Notice.svelte';
  import Screen from '../../components/Screen.svelte';
  import Select from '../../components/Select.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { assessmentState } from '../../state/assessment.svelte.ts';
  import { navigation, onPayload, openScreen } from '../../state/navigation.svelte.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { status } from '../../state/status.svelte.ts';
  import { capitalize } from '../../text/format.ts';
  import AddToSuite from '../workbench/AddToSuite.svelte';
  import GettingStarted from './GettingStarted.svelte';
  import History from './History.svelte';
  import { trackHistory } from './history.svelte.ts';
  import { MarkedOutcomes } from './marked-outcomes.svelte.ts';
  import ModelNotice from './ModelNotice.svelte';
  import ModelsCard from './ModelsCard.svelte';
  import NeighborsCard from './NeighborsCard.svelte';
  import { PromptDraft } from './prompt-draft.svelte.ts';
  import PromptBox from './PromptBox.svelte';
  import Scorers from './Scorers.svelte';
  import type { Trial } from './trial.svelte.ts';
  import VerdictCard from './VerdictCard.svelte';

  let promptBox: PromptBox | undefined = $state();
  let modelsCard: ModelsCard | undefined = $state();
  let domain: string | undefined = $state();
  let model: string | undefined = $state();
  let needsAllModels = $state(false);
  const draft = new PromptDraft();
  const marks = new MarkedOutcomes();

  let isTryOpen = $state(false);
  let tryCard: { focus(): void } | undefined = $state();
  const trialsByPrompt = new SvelteMap<string, Trial>();

  const prompt = $derived(draft.text);
  const trial = $derived(trialsByPrompt.get(prompt));
  const seen = $derived([
    ...marks.list(prompt),
    ...(trial && !trial.isSaved ? trial.outcomes : []).map((outcome) => ({ ...outcome, allowUnknown: true })),
  ]);
  const assessmentQuery = createQuery(
    (options) =>
      prompt
        ? callOperation('assess', { prompt, domain, model, seen, allModels: needsAllModels }, options)
        : undefined,
    ['bank', 'presets', 'preset-choices'],
  );
  const assessment = $derived(assessmentQuery.error ? undefined : assessmentQuery.value);
  const history = trackHistory(() => assessment?.prompt);

  const domains = $derived(status.bank?.domains ?? []);
  const models = $derived(status.bank?.modelNames ?? []);

  $effect(() => {
    assessmentState.current = assessment;
  });
  $effect(() => {
    if (navigation.current === 'assess') promptBox?.focus();
  });
  // Removing a source can also remove the selected `domain`, the selected `model` or a marked one.
  $effect(() => {
    if (domain && !domains.includes(domain)) domain = undefined;
    if (model && !models.includes(model)) model = undefined;
    const orphans = marks.list(prompt).filter((outcome) => !models.includes(outcome.model));
    if (orphans.length > 0) marks.remove(prompt, orphans);
  });
  onPayload('assess', (payload) => {
    if ('model' in payload) model = payload.model;
    setPrompt(payload.prompt);
  });

  const importTryCard = () => import('./TryCard.svelte');

  async function openTryCard() {
    isTryOpen = true;
    await importTryCard();
    await tick();
    tryCard?.focus();
  }

  /** Unsaved grades are discarded, so that no hidden evidence affects a verdict. */
  function closeTryCard() {
    for (const { task } of trialsByPrompt.values()) task.cancel();
    trialsByPrompt.clear();
    isTryOpen = false;
    promptBox?.focus();
  }

  function setPrompt(text: string) {
    draft.load(text);
    promptBox?.focus();
  }
</script>

{#snippet actions()}
  <Button icon={FileText} onclick={() => openScreen('score-file', model ? { model } : {})}>
    Score a file
  </Button>
{/snippet}

{#snippet promptActions()}
  <AddToSuite {prompt} />
  <Button icon={MapPin} disabled={!assessment} onclick={() => openScreen('bank', { showsPrompt: true })}>
    Show on map
  </Button>
{/snippet}

<!-- Every way to gather evidence for the prompt goes here. -->
{#snippet verdictActions()}
  {const isLowConfidence = $derived(assessment?.verdict.confidence === 'low')}
  <Button
    small
    variant={isLowConfidence && !isTryOpen ? 'primary' : 'normal'}
    icon={Play}
    onclick={openTryCard}
  >
    {isLowConfidence ? 'Measure it' : 'Try it'}
  </Button>
  <Button small icon={ListChecks} onclick={() => modelsCard?.focus()}>Mark outcomes</Button>
  <Button small icon={Shuffle} onclick={() => openScreen('vary', { prompt })}>Vary and compare</Button>
{/snippet}

<Screen title="Assess" {actions}>
  <div class="columns">
    <div class="stack">
      <PromptBox bind:this={promptBox} {draft}>
        <Select
          label="Domain"
          width="150px"
          bind:value={domain}
          choices={[{ value: undefined, label: 'Any' }, ...buildChoices(domains, capitalize)]}
        />
        <ModelPicker label="Model" bind:value={model} />
        <span class="grow"></span>
        {@render promptActions()}
      </PromptBox>
      <ModelNotice />
      {#if status.bankQuery?.error}
        <ErrorNotice error={status.bankQuery.error} onretry={status.bankQuery.retry} />
      {:else if status.model.state !== 'failed'}<ErrorNotice
          error={assessmentQuery.error}
          onretry={assessmentQuery.retry}
        />{/if}

      {#if assessment}
        {#if assessment.truncated}
          <Notice tone="warning">{TRUNCATION_NOTE}</Notice>
        {/if}
        <VerdictCard {assessment} sourceCard={model ? 'Models' : 'Calibrated'} actions={verdictActions} />
      {/if}
      {#if isTryOpen}
        <!-- It stays mounted while the prompt is empty, to keep the chosen models. -->
        <div hidden={!assessment}>
          {#await importTryCard() then { default: TryCard }}
            <TryCard
              bind:this={tryCard}
              {prompt}
              {domain}
              {trial}
              ontrial={(newTrial) => trialsByPrompt.set(prompt, newTrial)}
              onclose={closeTryCard}
            />
          {/await}
        </div>
      {/if}
      {#if assessment}
        <div class="scorers">
          <Scorers {assessment} />
        </div>
        <div class="evidence">
          <NeighborsCard {assessment} />
          <ModelsCard
            bind:this={modelsCard}
            {prompt}
            {domain}
            {marks}
            models={assessment.models ?? []}
            bind:chosen={model}
            bind:needsAllModels
          />
        </div>
        {#if assessment.diagnostics}
          <details class="muted small">
            <summary>Diagnostics</summary>
            <pre>{assessment.diagnostics}</pre>
          </details>
        {/if}
      {:else if !prompt}
        <GettingStarted onpick={setPrompt} />
      {:else if status.model.state === 'loading'}
        <EmptyState
          title="Getting ready"
          text="The scores appear as soon as the embedding model has loaded."
        />
      {/if}
    </div>
    <div class="history"><History entries={history.entries} current={prompt} onpick={setPrompt} /></div>
  </div>
</Screen>

<style>
  .columns,
  .scorers,
  .evidence {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--gap);
  }
  .scorers {
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }

  .history {
    display: flex;
    max-height: 350px;
  }
  @container screen (width > 1180px) {
    .columns {
      grid-template-columns: minmax(0, 1fr) 280px;
    }
    .history {
      position: sticky;
      top: var(--gap);
      height: calc(100vh - 114px);
      max-height: none;
    }
  }
  @container screen (width > 1420px) {
    .evidence {
      grid-template-columns: minmax(0, 1fr) 540px;
    }
  }
  @container screen (width < 720px) {
    .scorers {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
