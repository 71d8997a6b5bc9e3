<script lang="ts">
  import type { Assessment } from '../../../core/scoring/assessment.ts';
  import { formatCount, formatScore } from '../../text/format.ts';
  import { GLOSSARY } from '../../text/glossary.ts';
  import Breakdown from './Breakdown.svelte';
  import ScorerCard from './ScorerCard.svelte';

  interface Props {
    assessment: Assessment;
  }

  const { assessment }: Props = $props();
  const { baseline, neighbors, similarity } = $derived(assessment);
  const difficulties = $derived(neighbors.map(({ difficulty }) => difficulty));
</script>

<ScorerCard scorer="baseline" rated={baseline} neutral={assessment.verdict.unfamiliar}>
  <p class="muted small">The weighted mean difficulty of {formatCount(neighbors.length, 'neighbour')}.</p>
  <Breakdown
    lines={[
      {
        label: 'Their difficulty',
        help: GLOSSARY.difficulty[1],
        valueText: `${formatScore(Math.min(...difficulties))} to ${formatScore(Math.max(...difficulties))}`,
      },
      { label: 'Best similarity', help: GLOSSARY.similarity[1], valueText: formatScore(similarity.max) },
      {
        label: 'Mean similarity',
        help: 'The mean of the neighbours’ similarities to the prompt.',
        valueText: formatScore(similarity.mean),
      },
      {
        label: 'Variance',
        help: 'How unequal those similarities are. It is high when only one neighbour is close.',
        valueText: formatScore(similarity.variance, 3),
      },
    ]}
  />
  <div class="strip" role="img" aria-label="Each neighbour’s difficulty, on a scale from 0 to 1">
    {#each neighbors as { id, difficulty } (id)}<span style:left="{difficulty * 100}%"></span>{/each}
  </div>
</ScorerCard>

<style>
  .strip {
    position: relative;
    height: 12px;
    border: solid transparent;
    border-width: 0 4px;
    border-radius: 4px;
    background: var(--sunken);
  }
  span {
    position: absolute;
    top: 2px;
    width: 8px;
    height: 8px;
    translate: -50%;
    border-radius: 50%;
    background: var(--baseline);
    opacity: 0.75;
  }
</style>
