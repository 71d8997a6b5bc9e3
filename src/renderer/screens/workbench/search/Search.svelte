<script lang="ts">
  import Radar from '@lucide/svelte/icons/radar';
  import { GRIDS, countGridPoints } from '../../../../core/tuning/grid.ts';
  import { OBJECTIVES } from '../../../../core/tuning/objectives.ts';
  import Button from '../../../components/Button.svelte';
  import Card from '../../../components/Card.svelte';
  import EmptyState from '../../../components/EmptyState.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import FullBankOffer from '../../../components/FullBankOffer.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Progress from '../../../components/Progress.svelte';
  import Select from '../../../components/Select.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { createQuery } from '../../../state/query.svelte.ts';
  import { status } from '../../../state/status.svelte.ts';
  import { formatCount, formatDateTime } from '../../../text/format.ts';
  import PartitionSelect from '../bank/PartitionSelect.svelte';
  import ObjectiveSelect from '../ObjectiveSelect.svelte';
  import type { WorkbenchState } from '../workbench-state.svelte.ts';
  import GridDialog from './GridDialog.svelte';
  import SearchResult from './SearchResult.svelte';

  interface Props {
    desk: WorkbenchState;
  }

  const { desk }: Props = $props();

  let isEditingGrid = $state(false);
  let selectedId: string | undefined = $state();
  const searchRequest = new LatestTask<void>();
  /** Also set for a search that was started before the page reloaded. */
  const job = $derived(status.jobs.find(({ operation }) => operation === 'tuning.search'));
  const searches = createQuery((options) => callOperation('searches.list', {}, options), ['searches']);
  const displayedId = $derived(
    (searches.value?.find(({ id }) => id === selectedId) ?? searches.value?.at(0))?.id,
  );
  const displayedSearch = createQuery((options) =>
    displayedId ? callOperation('searches.get', { id: displayedId }, options) : undefined,
  );

  const gridName = $derived(
    (['standard', 'wide'] as const).find((name) => JSON.stringify(GRIDS[name]) === JSON.stringify(desk.grid)),
  );
  const gridOptions = $derived([
    {
      value: 'standard' as const,
      label: `Standard, ${formatCount(countGridPoints(GRIDS.standard), 'point')}`,
    },
    { value: 'wide' as const, label: `Wide, ${formatCount(countGridPoints(GRIDS.wide), 'point')}` },
    ...(gridName
      ? []
      : [{ value: undefined, label: `Edited, ${formatCount(countGridPoints(desk.grid), 'point')}` }]),
  ]);
  const searchOptions = $derived(
    searches.value?.map(({ id, at: createdAt, objective, points: pointCount, isByDomain }) => ({
      value: id,
      label: [
        OBJECTIVES[objective].label,
        formatCount(pointCount, 'point'),
        isByDomain && 'by domain',
        formatDateTime(createdAt),
      ]
        .filter(Boolean)
        .join(' · '),
    })) ?? [],
  );

  const runSearch = () =>
    searchRequest.run(async (options) => {
      const { layer, objective, grid, byDomain } = desk;
      selectedId = (await callOperation('tuning.search', { layer, objective, grid, byDomain }, options)).id;
      searches.retry();
    });

  async function cancelSearch() {
    if (searchRequest.isLoading) searchRequest.cancel();
    else if (job) await callOperation('jobs.cancel', { id: job.id });
  }
</script>

<div class="stack">
  <Card title="Nested search" term="nested" note={OBJECTIVES[desk.objective].help}>
    {#snippet actions()}<PartitionSelect {desk} />{/snippet}
    {#if !desk.hasQuestions}
      <FullBankOffer reason="The search tries settings on the public questions themselves." />
    {:else if searchRequest.isLoading || job}
      <Progress status={job} oncancel={cancelSearch} />
    {:else}
      <div class="row wrap">
        <ObjectiveSelect label="Objective" bind:objective={desk.objective} />
        <Select
          label="Grid"
          value={gridName}
          choices={gridOptions}
          onchange={(name) => name && (desk.grid = GRIDS[name])}
        />
        <Button onclick={() => (isEditingGrid = true)}>Edit the grid</Button>
        <label class="row grow by-domain">
          <input type="checkbox" bind:checked={desk.byDomain} /> Each domain too
        </label>
        <Button variant="primary" onclick={runSearch}>Run the search</Button>
      </div>
      {#if desk.objective === 'caution'}<p class="muted small">
          The first search for caution downloads the outside prompts.
        </p>{/if}
      <ErrorNotice error={searchRequest.error} />
    {/if}
  </Card>

  {#if displayedId}
    <Loaded from={displayedSearch}>
      {#snippet children(search)}
        {#if search}
          {#key search.id}
            <SearchResult {desk} {search}>
              <Select
                label="Saved searches"
                labelAt="hidden"
                width="min(380px, 26vw)"
                value={displayedId}
                choices={searchOptions}
                onchange={(id) => (selectedId = id)}
              />
            </SearchResult>
          {/key}
        {/if}
      {/snippet}
    </Loaded>
  {:else if searches.value && desk.hasQuestions}
    <EmptyState
      icon={Radar}
      title="No search yet"
      text="A search tries every point of the grid, and tells you whether its choice beats the defaults on questions that it never saw."
    />
  {/if}
</div>

{#if isEditingGrid}<GridDialog bind:grid={desk.grid} onclose={() => (isEditingGrid = false)} />{/if}

<style>
  .by-domain {
    min-width: max-content;
    gap: 4px;
  }
</style>
