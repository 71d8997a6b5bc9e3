<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';
  import type { Assessment } from '../../../core/scoring/assessment.ts';
  import { RISK_THRESHOLDS } from '../../../core/scoring/risk.ts';
  import { LOW_CONFIDENCE_HEADLINE } from '../../../core/scoring/verdict-text.ts';
  import RiskBadge from '../../components/RiskBadge.svelte';
  import Tag from '../../components/Tag.svelte';
  import Term from '../../components/Term.svelte';
  import { BANK_NAMES } from '../../text/bank.ts';
  import Confidence from './Confidence.svelte';
  import RiskScale from './RiskScale.svelte';
  import TaskKinds from './TaskKinds.svelte';

  interface Props {
    assessment: Assessment;
    /** The title of the card that shows the verdict's figure. */
    sourceCard: string;
    /** Buttons that gather more evidence for the prompt. */
    actions: Snippet;
  }

  const { assessment, sourceCard, actions }: Props = $props();
  const { verdict, preset, bank, domain } = $derived(assessment);
  const isNeutral = $derived(
    verdict.unfamiliar || (verdict.caution.raised && verdict.score <= RISK_THRESHOLDS[1]),
  );
</script>

<section aria-label="Verdict">
  <div class="stack tight">
    <div class="answer" aria-live="polite" aria-atomic="true">
      <RiskBadge risk={verdict.risk} unknown={verdict.unfamiliar} neutral={isNeutral} large />
      <h2>
        {#if verdict.unfamiliar}
          {LOW_CONFIDENCE_HEADLINE}
          <span class="guess">{verdict.text.slice(LOW_CONFIDENCE_HEADLINE.length + 1)}</span>
        {:else}{verdict.text}{/if}
      </h2>
    </div>
    <p class="muted">
      {verdict.reason}
      The <Term name="verdict">verdict</Term> comes from the {sourceCard} card.
    </p>
    {#if verdict.caution.raised}
      <p class="caution small">
        <TriangleAlert size={14} aria-hidden="true" />
        <span><strong><Term name="caution" />:</strong> {verdict.caution.reason}</span>
      </p>
    {/if}
    <TaskKinds matches={assessment.taskKinds} />
    <span class="grow"></span>
    <RiskScale {assessment} {isNeutral} />
    <div class="actions row wrap">{@render actions()}</div>
  </div>
  <div class="side stack">
    <Confidence {assessment} />
    <p class="stamps row wrap">
      <Tag>{BANK_NAMES[bank]}</Tag>
      <Tag><span class="truncate">Domain: {domain}</span></Tag>
      <Tag><span class="truncate">Preset: {preset.name}</span></Tag>
      {#if preset.override}<Tag tone="accent">
          <span class="truncate">Its settings for {preset.override} apply</span>
        </Tag>{/if}
    </p>
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr) calc((100% - 2 * var(--gap)) / 3);
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  section > div {
    padding: 14px 16px 12px;
  }
  .answer {
    display: flex;
    align-items: start;
    gap: 12px;
  }
  h2 {
    font-size: 18px;
    letter-spacing: -0.015em;
    line-height: 26px;
  }
  .guess {
    display: block;
    font-size: 14px;
    font-weight: 450;
    letter-spacing: normal;
    line-height: 1.5;
  }
  .caution {
    display: flex;
    gap: 6px;
  }
  .caution > :global(svg),
  .caution strong {
    margin-top: 2px;
    color: var(--warning);
  }
  .actions {
    margin-top: 2px;
  }
  .side {
    justify-content: space-between;
    gap: 10px;
    border-left: 1px solid var(--border);
  }
  .stamps {
    gap: 4px;
  }
  .truncate {
    max-width: 230px;
  }
</style>
