<script lang="ts" module>
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { getRiskLevel } from '../../../../core/scoring/risk.ts';
  import { describeExpectation } from '../../../../core/suites/expectation.ts';
  import type { ScoredCase } from '../../../../core/suites/rescore.ts';
  import DataTable from '../../../components/DataTable.svelte';
  import RiskBadge from '../../../components/RiskBadge.svelte';
  import type { Column, Sort } from '../../../components/table.ts';
  import { formatChange, formatScore, formatPercent } from '../../../text/format.ts';
  import ScoreChange from './ScoreChange.svelte';

  export const SORT_COLUMNS = [
    { key: 'prompt', label: 'Prompt', value: (row) => row.case.prompt },
    { key: 'adaptive', label: 'Baseline → adaptive', term: 'adaptive', value: (row) => row.adaptive },
    { key: 'rise', label: 'Rise', numeric: true, value: (row) => row.adaptive - row.baseline },
    { key: 'expected', label: 'Expected', value: (row) => (row.met === null ? null : Number(row.met)) },
    { key: 'verdict', label: 'Verdict', term: 'verdict', value: (row) => row.verdict.score },
  ] satisfies Column<ScoredCase>[];
</script>

<script lang="ts">
  interface Props {
    cases: readonly ScoredCase[];
    sort: Sort | undefined;
    onopen: (row: ScoredCase) => void;
  }

  let { cases, sort = $bindable(), onopen }: Props = $props();
  let width = $state(0);

  const [promptColumn, adaptiveColumn, riseColumn, expectedColumn, verdictColumn] = SORT_COLUMNS;
  const isWide = $derived(width > 760);
  const isPublished = $derived(
    cases.length > 0 &&
      cases.every((row) => row.case.published && !row.case.expected && row.case.failureRate === undefined),
  );
  const columns: Column<ScoredCase>[] = $derived([
    { ...promptColumn, cell: prompt },
    { ...adaptiveColumn, width: width > 950 ? '260px' : '186px', cell: rise },
    ...(isWide
      ? [
          {
            ...riseColumn,
            width: '62px',
            text: (row: ScoredCase) => formatChange(row.adaptive - row.baseline),
          },
        ]
      : []),
    {
      ...expectedColumn,
      ...(isPublished && { label: 'ToGMAL’s' }),
      width: width > 950 ? '160px' : isPublished ? '98px' : '128px',
      cell: expected,
    },
    { ...verdictColumn, width: '128px', cell: verdict },
  ]);
</script>

{#snippet prompt(row: ScoredCase)}
  <p class="truncate" title={row.case.prompt.slice(0, 500)}><bdi>{row.case.prompt.slice(0, 300)}</bdi></p>
  <p class="detail muted truncate">
    {#if row.isOverridden}<span class="override">{row.domain} settings</span>{/if}
    <bdi>
      {[
        row.case.name,
        row.case.expected &&
          row.case.failureRate !== undefined &&
          `${formatPercent(row.case.failureRate)} failed`,
        ...row.case.tags,
        row.case.note.slice(0, 200),
      ]
        .filter(Boolean)
        .join(' · ') || row.domain}
    </bdi>
  </p>
{/snippet}

{#snippet rise({ baseline, adaptive }: ScoredCase)}
  <ScoreChange {baseline} {adaptive} />
{/snippet}

{#snippet expected({ case: { expected, published, failureRate }, met, missReason }: ScoredCase)}
  {#if expected}
    {const Icon = $derived(met ? Check : X)}
    <p class={['result row', { met }]}>
      <Icon size={13} strokeWidth={2.75} aria-hidden="true" />{met ? 'Met' : 'Missed'}
    </p>
    <p
      class="detail muted truncate"
      title={[describeExpectation(expected), missReason].filter(Boolean).join('; got ')}
    >
      {describeExpectation(expected)}
    </p>
  {:else if failureRate !== undefined}
    <p class="published small">{formatPercent(failureRate)} failed</p>
    <p class="detail muted truncate">Measured</p>
  {:else if published}
    <p class="published muted small">{formatScore(published.baseline)} → {formatScore(published.adaptive)}</p>
    <p class="detail muted truncate">{getRiskLevel(published.adaptive)}{isPublished ? '' : ' in ToGMAL'}</p>
  {:else}
    <span class="muted small">Nothing</span>
  {/if}
{/snippet}

{#snippet verdict({ verdict }: ScoredCase)}
  <span title="{verdict.text} {verdict.reason}">
    <RiskBadge risk={verdict.risk} unknown={verdict.unfamiliar} />
  </span>
{/snippet}

<div bind:clientWidth={width}>
  <DataTable
    label="Cases"
    {columns}
    rows={cases}
    bind:sort
    rowHeight={42}
    empty="No case passes this filter."
    {onopen}
  />
</div>

<style>
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  p {
    line-height: 18px;
  }
  .detail {
    font-size: 11px;
    line-height: 16px;
  }
  .override {
    margin-right: 4px;
    color: var(--accent);
    font-weight: 550;
  }
  .published {
    font-variant-numeric: tabular-nums;
  }
  .result {
    gap: 4px;
    color: var(--danger);
    font-weight: 600;
  }
  .met {
    color: var(--good);
    font-weight: 450;
  }
</style>
