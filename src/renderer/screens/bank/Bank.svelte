<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import { MAX_SEARCH_LENGTH, type Filter } from '../../../core/explore/filter.ts';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import QuestionDialog from '../../components/QuestionDialog.svelte';
  import Screen from '../../components/Screen.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import TopicGroupDialog from '../../components/TopicGroupDialog.svelte';
  import { chooseFilesToImport } from '../import/open.svelte.ts';
  import { assessmentState } from '../../state/assessment.svelte.ts';
  import { onPayload } from '../../state/navigation.svelte.ts';
  import { status } from '../../state/status.svelte.ts';
  import { Explorer } from './explorer.svelte.ts';
  import MissedQuestions from './MissedQuestions.svelte';
  import Models from './models/Models.svelte';
  import Questions from './Questions.svelte';
  import Sources from './Sources.svelte';

  const VIEWS = [
    { value: 'questions', label: 'Questions' },
    { value: 'models', label: 'Models' },
    { value: 'sources', label: 'Sources' },
    { value: 'missed', label: 'Answer keys' },
  ] as const;

  const explorer = new Explorer();
  let view: (typeof VIEWS)[number]['value'] = $state('questions');
  /** The Models view's `source` filter, and the `model` whose dialog is open. */
  let modelsViewState: { source?: string; model?: string } = $state({});

  function browseQuestions(filter: Filter) {
    explorer.resetFilter(filter);
    view = 'questions';
  }

  onPayload('bank', (payload) => {
    const { source, model, showsPrompt = false } = payload;
    if (payload.view === 'models') modelsViewState = { source, model };
    else explorer.resetFilter({ source });
    view = payload.view ?? 'questions';
    explorer.shouldCenterOnPrompt = showsPrompt;
    if (showsPrompt)
      explorer.search = {
        text: assessmentState.current?.prompt.slice(0, MAX_SEARCH_LENGTH).replace(/\s+/g, ' ') ?? '',
        by: 'meaning',
      };
  });

  const closeDialog = () => (explorer.openedRow = undefined);
</script>

<Screen title="Bank" fill width="none">
  {#snippet actions()}
    <Tabs label="View" bind:value={view} choices={VIEWS} />
    <Button icon={Upload} onclick={chooseFilesToImport}>Import results…</Button>
  {/snippet}
  {#if !explorer.catalogQuery.value && !explorer.catalogQuery.isLoading && !explorer.catalogQuery.error && explorer.bank}
    <EmptyState title="Reading the bank was cancelled">
      <Button onclick={explorer.catalogQuery.retry}>Read it again</Button>
    </EmptyState>
  {/if}
  <ErrorNotice error={status.bankQuery?.error} onretry={status.bankQuery?.retry} />
  <Loaded from={explorer.catalogQuery} step="Reading the bank">
    {#snippet children(catalogResult)}
      <!-- Hidden rather than unmounted, to preserve the map's pan and zoom. -->
      <div class="stack" hidden={view !== 'questions'}><Questions {explorer} /></div>
      {#if view === 'models'}
        <Models
          {explorer}
          bind:source={modelsViewState.source}
          bind:model={modelsViewState.model}
          onbrowse={browseQuestions}
        />
      {:else if view === 'sources'}
        <Sources {explorer} onbrowse={browseQuestions} />
      {:else if view === 'missed'}
        <MissedQuestions {explorer} />
      {/if}

      {#if catalogResult && explorer.openedRow !== undefined}
        {const { catalog } = $derived(catalogResult)}
        {const id = $derived(catalog.ids[explorer.openedRow])}
        {#if id > 0}
          <QuestionDialog {id} onclose={closeDialog} />
        {:else}
          {const text = $derived(explorer.texts.getExcerpt(explorer.openedRow)?.text ?? '')}
          <TopicGroupDialog
            group={{ text, difficulty: catalog.difficulty[explorer.openedRow] }}
            onclose={closeDialog}
          />
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</Screen>

<style>
  div {
    flex: 1;
    gap: 10px;
    min-height: 0;
  }
</style>
