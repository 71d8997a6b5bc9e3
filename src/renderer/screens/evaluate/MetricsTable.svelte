<script lang="ts">
  import { areRunsComparable } from '../../../core/evaluation/comparability.ts';
  import {
    METRIC_NAMES,
    type MetricName,
    type Reference,
    REFERENCES,
    type Run,
  } from '../../../core/evaluation/run.ts';
  import { SCORERS, type Scorer } from '../../../core/scoring/scorers/index.ts';
  import Term from '../../components/Term.svelte';
  import { formatChange, formatScore, NOT_DEFINED } from '../../text/format.ts';
  import { formatInterval, isHigherBetter, SCORER_LABELS } from './run-text.ts';

  interface Props {
    run: Run;
    /** The run to compare with. When set, its metrics replace the confidence intervals. */
    other: Run | undefined;
  }

  const { run, other }: Props = $props();

  const computeImprovement = (metric: MetricName, change: number) =>
    isHigherBetter(metric) ? change : -change;

  function isBest(scorer: Scorer, metric: MetricName): boolean {
    const value = run[scorer][metric];
    return (
      value !== null &&
      SCORERS.every(
        (otherScorer) => computeImprovement(metric, value - (run[otherScorer][metric] ?? value)) >= 0,
      )
    );
  }
</script>

{#snippet comparison(name: Scorer | Reference, metric: MetricName, compared: Run)}
  {const currentValue = $derived(run[name][metric])}
  {const comparedValue = $derived(compared[name][metric])}
  <small>
    {#if !areRunsComparable(run, compared)}
      against
    {:else if currentValue !== null && comparedValue !== null && Math.abs(currentValue - comparedValue) >= 0.0005}
      <span
        style:color="var(--{computeImprovement(metric, currentValue - comparedValue) > 0
          ? 'good'
          : 'danger'})"
      >
        ({formatChange(currentValue - comparedValue, 3)})
      </span>
      from
    {/if}
    {formatScore(comparedValue, 3)}
  </small>
{/snippet}

{#snippet group(title: string)}
  <tr><th scope="rowgroup" colspan={METRIC_NAMES.length + 1}>{title}</th></tr>
{/snippet}

<table aria-label="Metrics">
  <thead>
    <tr>
      <th>
        {#if other}Over the compared run{:else}With <Term name="interval">95% intervals</Term>{/if}
      </th>
      {#each METRIC_NAMES as metric (metric)}
        <th class="number">
          <Term name={metric} />
          <span role="img" aria-label="{isHigherBetter(metric) ? 'higher' : 'lower'} is better">
            {isHigherBetter(metric) ? '↑' : '↓'}
          </span>
        </th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each SCORERS as scorer (scorer)}
      <tr>
        <th scope="row">
          <span class="dot" style:background="var(--{scorer})"></span><Term name={scorer} />
        </th>
        {#each METRIC_NAMES as metric (metric)}
          <td class={['number', { best: isBest(scorer, metric) }]}>
            {formatScore(run[scorer][metric], 3)}
            {#if other}{@render comparison(scorer, metric, other)}{:else}<small>
                {formatInterval(run[scorer].intervals[metric])}
              </small>{/if}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
  <tbody class="muted">
    {@render group('References that never read the question')}
    {#each REFERENCES as reference (reference)}
      <tr>
        <th scope="row">{SCORER_LABELS[reference]}</th>
        {#each METRIC_NAMES as metric (metric)}<td class="number">
            {formatScore(run[reference][metric], 3)}
          </td>{/each}
      </tr>
    {/each}
  </tbody>
  <tbody>
    {@render group('Differences. One whose interval includes 0 may be chance')}
    {#each run.differences as difference (difference)}
      <tr>
        <th scope="row">{SCORER_LABELS[difference.of]} − {SCORER_LABELS[difference.minus].toLowerCase()}</th>
        {#each METRIC_NAMES as metric (metric)}
          {const change = $derived(difference[metric])}
          <td class="number">
            {change === null ? NOT_DEFINED : formatChange(change, 3)}
            <small>{formatInterval(difference.intervals[metric])}</small>
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  th,
  td {
    padding: 5px 4px;
    white-space: nowrap;
  }
  th[scope='row'],
  thead th:first-child {
    white-space: normal;
  }
  small {
    display: block;
    color: var(--text-muted);
    font-size: 11px;
    font-weight: 400;
    line-height: 1.3;
    white-space: normal;
  }
  .best {
    font-weight: 650;
  }
  .dot {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 8px;
    border-radius: 50%;
  }
</style>
