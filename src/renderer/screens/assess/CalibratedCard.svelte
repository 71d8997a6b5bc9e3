<script lang="ts">
  import type { Explanation } from '../../../core/predictor/explain.ts';
  import type { Assessment } from '../../../core/scoring/assessment.ts';
  import { roundParts, roundWithinLevel } from '../../../core/scoring/rounding.ts';
  import Tag from '../../components/Tag.svelte';
  import Term from '../../components/Term.svelte';
  import { formatChange, formatPercent, formatRatedScore, formatScore } from '../../text/format.ts';
  import { GLOSSARY, type TermName } from '../../text/glossary.ts';
  import Breakdown, { type BreakdownLine } from './Breakdown.svelte';
  import ScorerCard from './ScorerCard.svelte';

  interface Props {
    assessment: Assessment;
  }

  const { assessment }: Props = $props();
  const { calibrated, explanation } = $derived(assessment);

  const GLOSSARY_TERMS: Record<Explanation['parts'][number]['name'], TermName> = {
    topic: 'topic',
    wording: 'wording',
    shape: 'shape',
    neighbours: 'neighbours',
    'everyday prompts': 'everydayPrompts',
    'your data': 'ownData',
    'seen outcomes': 'seen',
  };
  // Lower bound on the effect that fills a bar, so that small effects get short bars and bars are comparable
  // across prompts.
  const MIN_BAR_SCALE = 0.15;
  const MAX_WORD_COUNT = 5;

  function buildBreakdownLines({ base, parts }: Explanation): BreakdownLine[] {
    const barScale = Math.max(MIN_BAR_SCALE, ...parts.map(({ effect }) => Math.abs(effect)));
    const [roundedBase, ...roundedEffects] = roundParts(
      [base, ...parts.map(({ effect }) => effect)],
      roundWithinLevel(calibrated.score),
    );
    return [
      {
        label: 'An average question',
        help: 'The estimate starts here, and the lines below add to it.',
        valueText: formatScore(roundedBase),
      },
      ...parts.map(({ name, effect }, index) => {
        const [label, help] = GLOSSARY[GLOSSARY_TERMS[name]];
        return { label, help, valueText: formatChange(roundedEffects[index]), bar: effect / barScale };
      }),
    ];
  }
</script>

<ScorerCard scorer="calibrated" rated={calibrated} neutral={assessment.verdict.unfamiliar}>
  <p class="muted small">
    <Term name="range">{formatPercent(calibrated.coverage)} range</Term>:
    {formatRatedScore(calibrated.low)} to {formatRatedScore(calibrated.high)}
  </p>
  {#if explanation}
    <Breakdown lines={buildBreakdownLines(explanation)} />
    <ul class="row wrap" aria-label="The words that moved the score most">
      <li class="muted small"><Term name="words" /></li>
      {#each explanation.words.slice(0, MAX_WORD_COUNT) as { word, effect } (word)}
        <li title="{effect > 0 ? 'Harder' : 'Easier'} by {formatScore(Math.abs(effect), 3)}">
          <Tag tone={effect > 0 ? 'danger' : 'good'}>
            {effect > 0 ? '↑' : '↓'} <bdi class="truncate">{word}</bdi>
          </Tag>
        </li>
      {/each}
    </ul>
  {/if}
</ScorerCard>

<style>
  ul {
    gap: 4px;
  }
  bdi {
    max-width: 150px;
  }
</style>
