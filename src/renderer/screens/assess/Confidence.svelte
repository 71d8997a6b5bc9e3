<script lang="ts">
  import type { Assessment } from '../../../core/scoring/assessment.ts';
  import { FAMILIAR_THRESHOLD, UNFAMILIAR_THRESHOLD } from '../../../core/scoring/verdict.ts';
  import Term from '../../components/Term.svelte';
  import { openScreen } from '../../state/navigation.svelte.ts';
  import { capitalize } from '../../text/format.ts';

  interface Props {
    assessment: Assessment;
  }

  const { assessment }: Props = $props();
  const { familiarity, verdict } = $derived(assessment);

  const familiarityLabel = $derived(
    familiarity < UNFAMILIAR_THRESHOLD
      ? 'Unfamiliar'
      : familiarity < FAMILIAR_THRESHOLD
        ? 'Borderline'
        : 'Familiar',
  );
  const advice = $derived.by(() => {
    if (verdict.confidence === 'low') return 'Test a few models before relying on the guess.';
    if (verdict.outcomes) return 'Outcomes for this very prompt count towards it.';
    return familiarityLabel === 'Familiar'
      ? 'The estimate was tested on prompts like this.'
      : 'The bank has little like this, so it is a rough guide.';
  });
</script>

<div class="stack tight">
  <p class="row">
    <span class="muted small grow"><Term name="confidence" /></span>
    <strong class={verdict.confidence}>{capitalize(verdict.confidence)}</strong>
  </p>
  <p class="row small">
    <span class="muted grow"><Term name="familiarity" /></span>
    {familiarityLabel}
    <!-- Rounded down, so that 4.6% does not read as the threshold of 5%. -->
    <span class="number">{Math.floor(100 * familiarity)}%</span>
  </p>
  <div class="gauge" role="meter" aria-label="Familiarity" aria-valuenow={Math.round(familiarity * 100)}>
    <span class="zone unfamiliar" style:width="{UNFAMILIAR_THRESHOLD * 100}%"></span>
    <span class="zone borderline" style:width="{(FAMILIAR_THRESHOLD - UNFAMILIAR_THRESHOLD) * 100}%"></span>
    <span class="zone grow"></span>
    <span class="needle" style:left="{familiarity * 100}%"></span>
  </div>
  <p class="muted small">
    {advice}
    <button type="button" class="link" onclick={() => openScreen('evaluate')}>Check the accuracy</button>
  </p>
</div>

<style>
  .low {
    color: var(--warning);
  }
  .measured {
    color: var(--accent);
  }
  .gauge {
    position: relative;
    display: flex;
    gap: 2px;
    margin: 5px 0;
  }
  .zone {
    height: 7px;
    border-radius: 3px;
    background: color-mix(in srgb, var(--good) 24%, transparent);
  }
  .unfamiliar {
    background: color-mix(in srgb, var(--high) 60%, transparent);
  }
  .borderline {
    background: color-mix(in srgb, var(--warning) 35%, transparent);
  }
  .needle {
    position: absolute;
    top: -5px;
    width: 5px;
    height: 17px;
    translate: -50%;
    border: 1px solid var(--surface);
    border-radius: 3px;
    background: var(--text);
    transition: left 0.15s;
  }
</style>
