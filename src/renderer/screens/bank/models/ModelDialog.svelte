<!-- @component Details of `model`: its ability, and its failure rate per domain, weakest domain first. -->
<script lang="ts">
  import {
    MIN_RELIABLE_ANSWERS,
    rankWeakestDomains,
    type ModelFailures,
  } from '../../../../core/explore/failures.ts';
  import type { BankModel } from '../../../../engine/bank/snapshot.ts';
  import Button from '../../../components/Button.svelte';
  import DataTable from '../../../components/DataTable.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import FullBankOffer from '../../../components/FullBankOffer.svelte';
  import Meter from '../../../components/Meter.svelte';
  import MetricList from '../../../components/MetricList.svelte';
  import type { Column } from '../../../components/table.ts';
  import Tag from '../../../components/Tag.svelte';
  import { status } from '../../../state/status.svelte.ts';
  import { capitalize, formatCount, formatPercent, formatScore } from '../../../text/format.ts';
  import Placement from '../../import/Placement.svelte';
  import { chooseFileToScore } from '../../score-file/open.ts';
  import MergeDialog from './MergeDialog.svelte';

  interface Props {
    model: BankModel;
    label: string;
    /** The source that `failures` is restricted to, or undefined for all sources. */
    source: string | undefined;
    domains: string[];
    failures: ModelFailures | undefined;
    onbrowse: (domain: string) => void;
    onclose: () => void;
  }

  const { model, label, source, domains, failures, onbrowse, onclose }: Props = $props();
  let isMerging = $state(false);

  const rows = $derived(failures ? rankWeakestDomains(domains, failures) : []);
  const hasOtherModels = $derived(rows.some(({ othersRate }) => othersRate !== null));
  type Row = (typeof rows)[number];
  const metrics = $derived.by((): [string, string][] => {
    const ability: [string, string] = ['Ability', formatScore(model.ability)];
    if (!failures) return [ability];
    const { answered, failureRate } = failures.overall;
    const weakestDomainMetric: [string, string][] =
      rows.length > 1 && rows[0].answered >= MIN_RELIABLE_ANSWERS
        ? [['Weakest domain', capitalize(rows[0].domain)]]
        : [];
    return [
      ...weakestDomainMetric,
      ['Failed overall', formatPercent(failureRate)],
      [source ? `Answers in ${source}` : 'Answers', formatCount(answered)],
      ability,
    ];
  });

  const columns: Column<Row>[] = [
    { key: 'domain', label: 'Domain', value: ({ domain }) => domain, cell: domain },
    { key: 'failed', label: 'Failed', width: '210px', value: ({ failureRate }) => failureRate, cell: failed },
    {
      key: 'others',
      label: 'Other models',
      term: 'otherModels',
      width: '124px',
      numeric: true,
      value: ({ othersRate }) => othersRate,
      text: ({ othersRate }) => (othersRate === null ? '–' : formatPercent(othersRate)),
    },
    {
      key: 'answered',
      label: 'Answers',
      width: '86px',
      numeric: true,
      value: ({ answered }) => answered,
      text: ({ answered }) => formatCount(answered),
    },
  ];

  async function scoreFile() {
    if (await chooseFileToScore({ model: model.name })) onclose();
  }
</script>

{#snippet domain({ domain, answered }: Row)}
  <bdi>{capitalize(domain)}</bdi>
  {#if answered < MIN_RELIABLE_ANSWERS}<Tag>few answers</Tag>{/if}
{/snippet}

{#snippet failed({ failureRate }: Row)}
  <Meter value={failureRate} text={formatPercent(failureRate).padStart(4, '\u2007')} colour="var(--danger)" />
{/snippet}

<Dialog title={label} width="680px" {onclose}>
  <MetricList figures={metrics} />
  {#if failures}
    <div class="stack tight">
      <DataTable
        label="Domains, weakest first"
        columns={columns.filter(({ key }) => key !== 'others' || hasOtherModels)}
        {rows}
        rowHeight={30}
        maxHeight="min(542px, 36vh)"
        onopen={({ domain }) => onbrowse(domain)}
      />
      <p class="muted small">Open a domain for the questions that it failed there.</p>
    </div>
  {:else if status.bank?.kind === 'summary'}
    <FullBankOffer reason="This model’s outcomes are in the full bank." />
  {/if}
  <Placement name={model.name} />
  {#snippet actions()}
    {#if model.layer === 'own'}<Button onclick={() => (isMerging = true)}>
        Merge into another model…
      </Button>{/if}
    <Button variant="primary" onclick={scoreFile}>Score a file for it…</Button>
  {/snippet}
</Dialog>

{#if isMerging}<MergeDialog from={model.name} onclose={() => (isMerging = false)} />{/if}
