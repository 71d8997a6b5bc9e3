<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import type { Assessment } from '../../../core/scoring/assessment.ts';
  import { roundPenalties, roundWithinLevel } from '../../../core/scoring/rounding.ts';
  import Tag from '../../components/Tag.svelte';
  import { formatChange, formatRatedScore } from '../../text/format.ts';
  import { GLOSSARY } from '../../text/glossary.ts';
  import Breakdown from './Breakdown.svelte';
  import { describePenalties } from './penalties.ts';
  import ScorerCard from './ScorerCard.svelte';

  interface Props {
    assessment: Assessment;
  }

  const { assessment }: Props = $props();
  const { baseline, adaptive, parameters, verdict } = $derived(assessment);
  const penaltyDetails = $derived(describePenalties(assessment));
  const largestPenalty = $derived(
    penaltyDetails.reduce((best, penalty) => (penalty.amount > best.amount ? penalty : best)),
  );
  const roundedPenalties = $derived(
    roundPenalties({ baseline: baseline.score, penalties: adaptive.penalties }),
  );
  const excess = $derived(
    roundedPenalties.reduce((sum, penalty) => sum + penalty, roundWithinLevel(baseline.score) - 1),
  );
</script>

<ScorerCard scorer="adaptive" rated={adaptive} neutral={verdict.unfamiliar}>
  {#snippet actions()}
    {#if verdict.caution.raised}
      <Tag tone="warning"><ArrowUp size={12} aria-hidden="true" />Raised from {baseline.risk}</Tag>
    {/if}
  {/snippet}
  <p class="muted small">
    {#if !parameters.adaptive}Adaptive scoring is turned off in this preset.
    {:else if adaptive.penalty === 0}No penalty applies, so it equals the baseline.
    {:else}{largestPenalty.label}. {largestPenalty.explanation}{/if}
  </p>
  <Breakdown
    lines={[
      {
        label: 'Baseline',
        help: GLOSSARY.baseline[1],
        color: 'var(--baseline)',
        valueText: formatRatedScore(baseline.score),
      },
      ...penaltyDetails.map(({ label, explanation, color }, index) => ({
        label,
        help: explanation,
        color,
        valueText: formatChange(roundedPenalties[index]),
      })),
      ...(excess > 0.005
        ? [{ label: 'Capped at 1', help: 'A score is at most 1.', valueText: formatChange(-excess) }]
        : []),
    ]}
  />
  <div class="bar" role="img" aria-label="The baseline and each penalty’s share of the adaptive score">
    {#each [{ color: 'var(--baseline)', amount: baseline.score }, ...penaltyDetails] as { color, amount } (color)}
      <span style:width="{amount * 100}%" style:background={color}></span>
    {/each}
  </div>
</ScorerCard>

<style>
  .bar {
    display: flex;
    height: 12px;
    overflow: hidden;
    border-radius: 4px;
    background: var(--sunken);
  }
  span {
    flex: none;
    box-shadow: inset -1px 0 var(--surface);
    transition: width 0.15s;
  }
</style>
