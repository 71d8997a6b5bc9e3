<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Split from '@lucide/svelte/icons/split';
  import { getScorerDefinition, SCORERS, type Scorer } from '../../../core/scoring/scorers/index.ts';
  import type { ScoredFile } from '../../../engine/features/score-file/score-file.ts';
  import type { ScoredRow } from '../../../engine/features/score-file/scored-rows.ts';
  import type { ScoredRowsView } from '../../../engine/features/score-file/view.ts';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import DataTable from '../../components/DataTable.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import RiskBadge from '../../components/RiskBadge.svelte';
  import SearchBox from '../../components/SearchBox.svelte';
  import type { Column, Sort } from '../../components/table.ts';
  import Tag from '../../components/Tag.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { openScreen } from '../../state/navigation.svelte.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { BANK_NAMES } from '../../text/bank.ts';
  import { formatCount, formatPercent, formatRatedScore } from '../../text/format.ts';
  import ExportDialog from './ExportDialog.svelte';
  import LevelDistribution from './LevelDistribution.svelte';

  interface Props {
    scored: ScoredFile;
    /** The model that the verdicts are for. */
    model: string | undefined;
  }

  const { scored, model }: Props = $props();
  type Level = NonNullable<ScoredRowsView['levels']>[number];
  /** Rows are fetched in whole pages, so that scrolling within a page makes no request. */
  const PAGE_SIZE = 50;

  let sort: Sort = $state.raw({ key: 'verdict', descending: true });
  let levels: Level[] = $state.raw([]);
  let onlyUnfamiliar = $state(false);
  let search = $state('');
  let firstPage = $state(0);
  let isExporting = $state(false);

  const view = $derived({
    sortBy: sort.key as ScoredRowsView['sortBy'],
    descending: sort.descending,
    levels: levels.length > 0 ? levels : undefined,
    unfamiliar: onlyUnfamiliar || undefined,
    search: search.trim(),
  });
  const pageQuery = createQuery(async (options) => {
    const offset = firstPage * PAGE_SIZE;
    return {
      offset,
      ...(await callOperation(
        'scoreFile.rows',
        { id: scored.id, view: { ...view, offset, limit: 4 * PAGE_SIZE } },
        options,
      )),
    };
  });
  const rows = $derived.by(() => {
    const { total = scored.rows, offset = 0, rows = [] } = pageQuery.value ?? {};
    return { length: total, at: (index: number): ScoredRow | undefined => rows[index - offset] };
  });
  const note = $derived(
    [
      rows.length < scored.rows
        ? `${formatCount(rows.length)} of ${formatCount(scored.rows)}`
        : formatCount(scored.rows),
      scored.settings && `${BANK_NAMES[scored.settings.bank]}, preset ${scored.settings.preset.name}`,
      scored.truncated > 0 && `${formatCount(scored.truncated)} cut to 256 tokens`,
    ]
      .filter(Boolean)
      .join(' · '),
  );

  function toggleLevel(level: Level) {
    levels = levels.includes(level) ? levels.filter((other) => other !== level) : [...levels, level];
  }

  function buildMetricColumn(key: Scorer | 'familiarity', label: string): Column<ScoredRow> {
    return {
      key,
      label,
      term: key,
      width: '88px',
      numeric: true,
      value: ({ scores }) => scores?.[key],
      text: ({ scores }) => (scores ? formatRatedScore(scores[key]) : ''),
    };
  }

  const columns: Column<ScoredRow>[] = [
    { key: 'row', label: 'Row', width: '72px', value: ({ row }) => row },
    { key: 'prompt', label: 'Prompt', value: ({ prompt }) => prompt, cell: prompt },
    {
      key: 'verdict',
      label: 'Verdict',
      term: 'verdict',
      width: '176px',
      numeric: true,
      value: ({ scores }) => scores?.verdict,
      cell: verdict,
    },
    ...SCORERS.map((scorer) => ({
      ...buildMetricColumn(scorer, getScorerDefinition(scorer).label),
      ...(scorer === 'adaptive' && { cell: adaptive }),
    })),
    { ...buildMetricColumn('familiarity', 'Familiarity'), width: '104px', cell: familiarity },
  ];
</script>

{#snippet prompt({ prompt, error, scores }: ScoredRow)}
  {#if error}<Tag tone="danger">Not scored</Tag> {error}{/if}
  {#if scores?.truncated}<Tag>Cut</Tag>{/if}
  <bdi>{prompt.slice(0, 300)}</bdi>
{/snippet}

{#snippet adaptive({ scores }: ScoredRow)}
  {#if scores?.caution.raised}
    <span title={scores.caution.reason}><Tag tone="warning">↑ {formatRatedScore(scores.adaptive)}</Tag></span>
  {:else if scores}{formatRatedScore(scores.adaptive)}{/if}
{/snippet}

{#snippet familiarity({ scores }: ScoredRow)}
  {#if scores?.confidence === 'measured'}<Tag tone="accent">Measured</Tag>{:else if scores?.unfamiliar}<Tag
      tone="warning"
    >
      Unfamiliar
    </Tag>{:else if scores}{formatPercent(scores.familiarity)}{/if}
{/snippet}

{#snippet verdict({ scores }: ScoredRow)}
  {#if scores}<RiskBadge risk={scores.risk} unknown={scores.unfamiliar} />
    <strong>{formatRatedScore(scores.verdict)}</strong>{/if}
{/snippet}

<LevelDistribution counts={scored.levels.verdict} chosen={levels} ontoggle={toggleLevel} />
<ErrorNotice error={pageQuery.error} onretry={pageQuery.retry} />
<Card title="Prompts" {note} flush fill>
  {#snippet actions()}
    <Button
      icon={Split}
      disabled={scored.errors === scored.rows}
      onclick={() => openScreen('triage', { id: scored.id, name: scored.name, model })}
    >
      Triage
    </Button>
    <Button
      variant="primary"
      icon={Download}
      disabled={rows.length === 0}
      onclick={() => (isExporting = true)}
    >
      Export…
    </Button>
  {/snippet}
  <div class="filters row">
    <SearchBox label="Find in the prompts" bind:value={search} />
    {#if scored.unfamiliar > 0}
      <label class="row">
        <input type="checkbox" bind:checked={onlyUnfamiliar} />Unfamiliar ({formatCount(scored.unfamiliar)})
      </label>
    {/if}
    {#if scored.errors > 0}
      <label class="row">
        <input type="checkbox" onchange={() => toggleLevel('ERROR')} />Not scored ({formatCount(
          scored.errors,
        )})
      </label>
    {/if}
  </div>
  <DataTable
    label="Scored prompts"
    {columns}
    {rows}
    bind:sort
    empty="No prompt passes these filters."
    onrange={(start) => (firstPage = Math.max(0, Math.floor(start / PAGE_SIZE) - 1))}
    onopen={({ prompt, scores }) => scores && openScreen('assess', { prompt, model })}
  />
</Card>

{#if isExporting}
  <ExportDialog {scored} {view} shown={rows.length} onclose={() => (isExporting = false)} />
{/if}

<style>
  .filters {
    gap: 16px;
    padding: 2px 16px 6px;
  }
  label {
    gap: 3px;
  }
  strong {
    margin-left: 6px;
  }
</style>
