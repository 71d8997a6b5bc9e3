<!-- @component Plots each scorer's score and the verdict on an axis from 0 to 1, over the risk level ranges. -->
<script lang="ts">
  import type { Assessment } from '../../../core/scoring/assessment.ts';
  import { RISK_THRESHOLDS, RISK_LEVELS } from '../../../core/scoring/risk.ts';
  import { SCORERS } from '../../../core/scoring/scorers/index.ts';
  import { capitalize, formatRatedScore } from '../../text/format.ts';

  interface Props {
    assessment: Assessment;
    /** Highlights no level. */
    isNeutral: boolean;
  }

  const { assessment, isNeutral }: Props = $props();
  const { verdict } = $derived(assessment);

  const LEVEL_BOUNDARIES = [0, ...RISK_THRESHOLDS, 1];
  const toCssPercent = (score: number) => `${score * 100}%`;
</script>

<div
  class="scale"
  role="img"
  aria-label="The verdict is {formatRatedScore(verdict.score)} on a scale from 0 to 1"
>
  <span class="verdict number" style:left={toCssPercent(verdict.score)}>
    {formatRatedScore(verdict.score)}
  </span>
  <div class="bands">
    {#each RISK_LEVELS as level, rank (level)}
      <span
        class={{ current: !isNeutral && level === verdict.risk }}
        style:width={toCssPercent(LEVEL_BOUNDARIES[rank + 1] - LEVEL_BOUNDARIES[rank])}
        style:--level="var(--{level.toLowerCase()})"
      >
        {capitalize(level.toLowerCase())}
      </span>
    {/each}
  </div>
  <span
    class="range"
    style:left={toCssPercent(verdict.low)}
    style:width={toCssPercent(verdict.high - verdict.low)}
  ></span>
  {#each SCORERS as scorer (scorer)}
    <span
      class="dot"
      title="{scorer} {formatRatedScore(assessment[scorer].score)}"
      style:left={toCssPercent(assessment[scorer].score)}
      style:background="var(--{scorer})"
    ></span>
  {/each}
</div>

<style>
  .scale {
    position: relative;
    margin: 0 4px;
    padding-top: 24px;
  }
  .bands {
    display: flex;
  }
  .bands span {
    color: var(--text-muted);
    font-size: 11px;
    font-weight: 550;
    text-align: center;
  }
  .bands span::before {
    content: '';
    display: block;
    height: 16px;
    margin: 0 1px 4px;
    border-radius: 4px;
    background: color-mix(in srgb, var(--level) 11%, transparent);
  }
  .bands .current {
    color: var(--level);
    font-weight: 700;
  }
  .bands .current::before {
    background: color-mix(in srgb, var(--level) 26%, transparent);
  }
  .verdict,
  .range,
  .dot {
    position: absolute;
    transition:
      left 0.15s,
      width 0.15s;
  }
  .verdict {
    top: 0;
    translate: -50%;
    font-size: 12px;
    font-weight: 650;
  }
  .verdict::after {
    content: '';
    position: absolute;
    top: 18px;
    left: calc(50% - 1px);
    width: 2px;
    height: 24px;
    border-radius: 1px;
    background: var(--text);
  }
  .range {
    top: 31px;
    height: 2px;
    background: var(--calibrated);
  }
  .dot {
    top: 26px;
    width: 12px;
    height: 12px;
    translate: -50%;
    border: 1.5px solid var(--surface);
    border-radius: 50%;
  }
</style>
