<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { RatedScore } from '../../../core/scoring/risk.ts';
  import type { Scorer } from '../../../core/scoring/scorers/index.ts';
  import Card from '../../components/Card.svelte';
  import RiskBadge from '../../components/RiskBadge.svelte';
  import { formatRatedScore } from '../../text/format.ts';
  import { GLOSSARY } from '../../text/glossary.ts';

  interface Props {
    scorer: Scorer;
    rated: RatedScore;
    /** See `RiskBadge`. */
    neutral?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  const { scorer, rated, neutral, actions, children }: Props = $props();
</script>

<Card title={GLOSSARY[scorer][0]} term={scorer} colour="var(--{scorer})" {actions}>
  <p class="row">
    <strong class="number">{formatRatedScore(rated.score)}</strong>
    <RiskBadge risk={rated.risk} {neutral} />
  </p>
  {@render children()}
</Card>

<style>
  p {
    gap: 10px;
  }
  strong {
    font-size: 28px;
    letter-spacing: -0.025em;
    line-height: 1;
  }
</style>
