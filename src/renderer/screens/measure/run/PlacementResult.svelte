<script lang="ts">
  import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
  import Card from '../../../components/Card.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Meter from '../../../components/Meter.svelte';
  import MetricList from '../../../components/MetricList.svelte';
  import Notice from '../../../components/Notice.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { formatCount, formatPercent, formatScore } from '../../../text/format.ts';
  import { createRunQuery } from './run-control.svelte.ts';

  interface Props {
    run: RunSummary;
  }

  const { run }: Props = $props();
  const MIN_RELIABLE_ANSWERS = 20;
  const id = $derived(run.id);
  const placementQuery = createRunQuery((options) => callOperation('measure.placement', { id }, options));
</script>

<Card title="On the bank’s scale" note={run.status === 'finished' ? undefined : 'From the grades so far.'}>
  <Loaded from={placementQuery}>
    {#snippet children(placement)}
      {#if placement}
        {const { accuracy, ability, low, high, coverage, nearest, outside, gradedCount } =
          $derived(placement)}
        {const own = $derived({ name: run.models[0].label, ability, accuracy: accuracy.estimate })}
        {#if gradedCount < MIN_RELIABLE_ANSWERS}
          <Notice tone="warning">
            With so few graded answers, the estimate leans towards the middle of the scale.
          </Notice>
        {/if}
        <MetricList
          figures={[
            ['Expected accuracy on the bank’s exam questions', formatPercent(accuracy.estimate)],
            [
              `${formatPercent(coverage)} interval`,
              `${formatPercent(accuracy.low)} to ${formatPercent(accuracy.high)}`,
            ],
            [`Ability (${formatScore(low, 1)} to ${formatScore(high, 1)})`, formatScore(ability, 1)],
          ]}
        />
        <table aria-label="Nearest public models">
          <thead><tr><th>Beside its nearest public models</th><th>Expected accuracy</th></tr></thead>
          <tbody>
            {#each [own, ...nearest].toSorted((a, b) => b.ability - a.ability) as model, index (index)}
              <tr class={{ own: model === own }}>
                <td class="truncate"><bdi>{model.name}</bdi></td>
                <td>
                  <Meter
                    value={model.accuracy}
                    text={formatPercent(model.accuracy)}
                    colour={model === own ? 'var(--accent)' : undefined}
                  />
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
        <p class="muted small">
          From {formatCount(gradedCount, 'graded answer')} to questions chosen for its level.
          {#if outside}It is {outside === 'below' ? 'weaker' : 'stronger'} than every public model, so its position
            is extrapolated.{/if}
          The questions are public: a model that was trained on them is placed too high.
          {#if run.savedSource}It can now be chosen wherever a model can.{/if}
        </p>
      {:else}<p class="muted">The estimate appears once an answer is graded.</p>{/if}
    {/snippet}
  </Loaded>
</Card>

<style>
  table {
    table-layout: fixed;
  }
  .own {
    background: var(--accent-soft);
    font-weight: 600;
  }
</style>
