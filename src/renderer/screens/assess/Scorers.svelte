<!-- @component One card per scorer. A scorer without an entry in `CARDS` gets a generic card with its score and description. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import type { Assessment } from '../../../core/scoring/assessment.ts';
  import { getScorerDefinition, SCORERS, type Scorer } from '../../../core/scoring/scorers/index.ts';
  import AdaptiveCard from './AdaptiveCard.svelte';
  import BaselineCard from './BaselineCard.svelte';
  import CalibratedCard from './CalibratedCard.svelte';
  import ScorerCard from './ScorerCard.svelte';

  interface Props {
    assessment: Assessment;
  }

  const { assessment }: Props = $props();
  const CARDS: Partial<Record<Scorer, Component<Props>>> = {
    baseline: BaselineCard,
    adaptive: AdaptiveCard,
    calibrated: CalibratedCard,
  };
</script>

{#each SCORERS as scorer (scorer)}
  {const CustomCard = $derived(CARDS[scorer])}
  {#if CustomCard}
    <CustomCard {assessment} />
  {:else}
    <ScorerCard {scorer} rated={assessment[scorer]}>
      <p class="muted small">{getScorerDefinition(scorer).description}</p>
    </ScorerCard>
  {/if}
{/each}
