<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Plus from '@lucide/svelte/icons/plus';
  import { getRiskLevel } from '../../../../core/scoring/risk.ts';
  import { buildCaseCells } from '../../../../core/suites/export-columns.ts';
  import { listFitObjectives } from '../../../../core/suites/fit-result.ts';
  import { addRelatedCases } from '../../../../core/suites/references.ts';
  import type { ScoredCase } from '../../../../core/suites/rescore.ts';
  import type { SuiteCase } from '../../../../core/suites/suite.ts';
  import Button from '../../../components/Button.svelte';
  import Card from '../../../components/Card.svelte';
  import EmptyState from '../../../components/EmptyState.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import ExportMenu from '../../../components/ExportMenu.svelte';
  import Progress from '../../../components/Progress.svelte';
  import SearchBox from '../../../components/SearchBox.svelte';
  import Select from '../../../components/Select.svelte';
  import { sortRows, type Sort } from '../../../components/table.ts';
  import Tabs from '../../../components/Tabs.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { saveRows, TABLE_FORMATS } from '../../../state/save-table.ts';
  import { buildFileName, formatCount } from '../../../text/format.ts';
  import AddCasesDialog from './AddCasesDialog.svelte';
  import CaseDialog from './CaseDialog.svelte';
  import type { LiveSuite } from './live-suite.svelte.ts';
  import SuiteMenu from './SuiteMenu.svelte';
  import SuiteTable, { SORT_COLUMNS } from './SuiteTable.svelte';

  interface Props {
    suite: LiveSuite;
    onfit: () => void;
  }

  const { suite, onfit }: Props = $props();

  const FILTERS = {
    All: () => true,
    Changed: ({ baseline, adaptive }: ScoredCase) => getRiskLevel(baseline) !== getRiskLevel(adaptive),
    Missed: ({ met }: ScoredCase) => met === false,
  };
  type Filter = keyof typeof FILTERS;

  let filter: Filter = $state('All');
  let search = $state('');
  let sort: Sort | undefined = $state();
  let editedCase: SuiteCase | undefined = $state.raw();
  let isAdding = $state(false);

  const openSuite = $derived(suite.list.value?.open);
  const openSuiteId = $derived(openSuite?.id);
  const error = $derived(suite.list.error ?? suite.prepared.error);
  const matchingIds = $derived.by(() => {
    const searchText = search.trim().toLowerCase();
    const containsSearchText = ({ prompt, tags, note }: SuiteCase) =>
      [prompt, note, ...tags].some((text) => text.toLowerCase().includes(searchText));
    return new Set(openSuite?.cases.filter(containsSearchText).map(({ id }) => id));
  });
  const matchingCases = $derived(suite.scored.filter((scoredCase) => matchingIds.has(scoredCase.case.id)));
  const visibleCases = $derived(matchingCases.filter(FILTERS[filter]));
  const filterOptions = $derived(
    (Object.keys(FILTERS) as Filter[]).map((value) => ({
      value,
      label: `${value} ${formatCount(matchingCases.filter(FILTERS[value]).length)}`,
    })),
  );
  const expectationCount = $derived(suite.scored.filter(({ met }) => met !== null).length);
  const canFit = $derived(listFitObjectives(openSuite?.cases ?? []).length > 0);
  const metCount = $derived(suite.scored.filter(({ met }) => met).length);

  $effect(() => {
    void openSuiteId;
    [filter, search] = ['All', ''];
  });

  function exportVisibleCases(format: string) {
    const indexByCase = new Map(suite.scored.map((scoredCase, index) => [scoredCase, index]));
    const indices = addRelatedCases(
      suite.scored.map((scoredCase) => scoredCase.case),
      sortRows(visibleCases, SORT_COLUMNS, sort).flatMap((scoredCase) => indexByCase.get(scoredCase) ?? []),
    );
    const rows = indices
      .map((index) => suite.scored[index])
      .map(({ case: content, baseline, adaptive, verdict, met }) => ({
        ...buildCaseCells(openSuite?.name ?? '', content),
        baseline,
        adaptive,
        adaptive_risk: getRiskLevel(adaptive),
        met,
        verdict: verdict.score,
        verdict_risk: verdict.risk,
      }));
    return saveRows(buildFileName(openSuite?.name ?? 'suite', format), rows);
  }
</script>

<Card
  title="Suite"
  term="suite"
  note={expectationCount > 0
    ? `${metCount} of ${formatCount(expectationCount, 'expectation')} met`
    : undefined}
  fill
  flush
>
  {#snippet actions()}
    {#if openSuite}
      <Select
        label="Open suite"
        labelAt="hidden"
        width="185px"
        value={openSuite.id}
        choices={suite.list.value?.suites.map(({ id, name }) => ({ value: id, label: name })) ?? []}
        onchange={(id) => callOperation('suites.open', { id })}
      />
      <SuiteMenu suite={openSuite} />
      <Button icon={Plus} onclick={() => (isAdding = true)}>Add cases</Button>
    {/if}
  {/snippet}

  {#if error}
    <div class="inset">
      <ErrorNotice {error} onretry={suite.list.error ? suite.list.retry : suite.prepared.retry} />
    </div>
  {:else if openSuite?.cases.length === 0}
    <EmptyState
      icon={ListChecks}
      title="No cases yet"
      text="Paste some prompts, one a line, or add one from Assess."
    >
      <Button variant="primary" onclick={() => (isAdding = true)}>Paste prompts</Button>
    </EmptyState>
  {:else}
    {#if suite.isReady}
      <div class="inset row">
        <Tabs label="Show" bind:value={filter} choices={filterOptions} />
        <SearchBox label="Filter by text or tag" bind:value={search} />
        <ExportMenu
          label="Export the cases shown"
          formats={TABLE_FORMATS}
          disabled={visibleCases.length === 0}
          onexport={exportVisibleCases}
        />
      </div>
    {/if}
    {#if suite.progress}<div class="inset"><Progress status={suite.progress} /></div>{/if}
    {#if suite.isReady}
      <SuiteTable cases={visibleCases} bind:sort onopen={(scoredCase) => (editedCase = scoredCase.case)} />
      {#if openSuite?.about || canFit}
        <div class="about row">
          <p class="muted grow">{openSuite?.about}</p>
          {#if canFit}<Button small onclick={onfit}>Fit the sliders to this suite</Button>{/if}
        </div>
      {/if}
    {/if}
  {/if}
</Card>

{#if openSuite && isAdding}<AddCasesDialog suite={openSuite} onclose={() => (isAdding = false)} />{/if}
{#if openSuite && editedCase}<CaseDialog
    suite={openSuite}
    original={editedCase}
    onclose={() => (editedCase = undefined)}
  />{/if}

<style>
  .inset {
    flex: none;
    padding: 2px 16px 4px;
  }
  .about {
    flex: none;
    padding: 5px 16px;
    border-top: 1px solid var(--border);
    font-size: 11.5px;
    line-height: 1.35;
  }
</style>
