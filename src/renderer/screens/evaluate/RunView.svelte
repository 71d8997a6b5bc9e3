<script lang="ts">
  import ListOrdered from '@lucide/svelte/icons/list-ordered';
  import type { Run } from '../../../core/evaluation/run.ts';
  import { SCORERS, type Scorer } from '../../../core/scoring/scorers/index.ts';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import Notice from '../../components/Notice.svelte';
  import Term from '../../components/Term.svelte';
  import Plot, { type PlotPoint } from '../../plot/Plot.svelte';
  import { formatCount, formatScore } from '../../text/format.ts';
  import { RUN_PLOTS } from './figures.ts';
  import MetricsTable from './MetricsTable.svelte';
  import ResultSummary from './ResultSummary.svelte';
  import { listRunSubsets, ALL_QUESTIONS } from './run-subsets.ts';
  import {
    formatRunMetadata,
    formatRunDetails,
    formatRunHeadline,
    formatRunParameters,
    describeIncomparability,
  } from './run-text.ts';
  import SlicesCard from './SlicesCard.svelte';
  import WithinSourceCard from './WithinSourceCard.svelte';
  import WorstQuestions from './WorstQuestions.svelte';

  interface Props {
    run: Run;
    other: Run | undefined;
  }

  const { run, other }: Props = $props();
  const incomparability = $derived(other && describeIncomparability(run, other));
  let openSubset: { scorer: Scorer; part: string } | undefined = $state();

  function showQuestions(kind: keyof ReturnType<typeof listRunSubsets>, scorer: Scorer, index: number) {
    openSubset = { scorer, part: listRunSubsets(run, scorer)[kind][index].label };
  }

  function createPointHandler(plot: string) {
    if (plot !== 'reliability' && plot !== 'similarity') return undefined;
    return ({ trace, index }: PlotPoint) => showQuestions(plot, SCORERS[trace], index);
  }
</script>

<ResultSummary
  headline={formatRunHeadline(run)}
  detail={formatRunDetails(run)}
  facts={formatRunMetadata(run)}
/>

{#each run.notes as note (note)}<Notice tone="warning">{note}</Notice>{/each}
{#if incomparability}<Notice tone="warning">{incomparability}</Notice>{/if}
{#if run.kind === 'source'}<WithinSourceCard {run} />{/if}

<Card title="Metrics" note="On questions that the scorers had not seen" flush>
  {#snippet actions()}
    <Button
      small
      icon={ListOrdered}
      onclick={() => (openSubset = { scorer: 'calibrated', part: ALL_QUESTIONS.label })}
    >
      Worst questions
    </Button>
  {/snippet}
  <div class="metrics"><MetricsTable {run} {other} /></div>
  {#if run.modelChances.outcomes > 0}
    <p class="chances muted small">
      Each model’s <Term name="failChance">chance of failing</Term>, against {formatCount(
        run.modelChances.outcomes,
        'outcome',
      )}: AUROC {formatScore(run.modelChances.auroc, 3)}, ECE {formatScore(run.modelChances.ece, 3)}.
    </p>
  {/if}
</Card>

<div class="plots">
  {#each Object.entries(RUN_PLOTS) as [name, { title, note, figure: buildFigure }] (name)}
    <Card {title} note={other ? `${note}. Dotted: the compared run` : note}>
      <Plot {title} height="300px" figure={buildFigure(run, other)} onpoint={createPointHandler(name)} />
    </Card>
  {/each}
</div>

<SlicesCard {run} onopen={(slice) => showQuestions('slices', 'calibrated', run.slices.indexOf(slice))} />

{#if run.kind !== 'source'}<WithinSourceCard {run} />{/if}

<p class="muted small">Parameters: {formatRunParameters(run)}.</p>
{#if other}<p class="muted small">The compared run’s: {formatRunParameters(other)}.</p>{/if}

{#if openSubset}
  <WorstQuestions
    {run}
    bind:scorer={openSubset.scorer}
    bind:part={openSubset.part}
    onclose={() => (openSubset = undefined)}
  />
{/if}

<style>
  .metrics {
    overflow-x: auto;
  }
  .chances {
    padding: 9px 16px;
    border-top: 1px solid var(--border);
  }
  .plots {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--gap);
  }
  @container screen (width > 1500px) {
    .plots {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }
  }
</style>
