<!-- @component An arrow from the baseline to the adaptive score, over the risk bands. -->
<script lang="ts" module>
  import { RISK_THRESHOLDS, RISK_LEVELS, getRiskLevel } from '../../../../core/scoring/risk.ts';
  import { formatScore } from '../../../text/format.ts';

  const toCssPercent = (score: number) => `${score * 100}%`;
  const RISK_BANDS = RISK_LEVELS.map((level, levelIndex) => ({
    color: `var(--${level.toLowerCase()})`,
    width: toCssPercent((RISK_THRESHOLDS[levelIndex] ?? 1) - (RISK_THRESHOLDS[levelIndex - 1] ?? 0)),
  }));
</script>

<script lang="ts">
  interface Props {
    baseline: number;
    adaptive: number;
  }

  const { baseline, adaptive }: Props = $props();
  const level = $derived(getRiskLevel(adaptive));
  const isRaised = $derived(level !== getRiskLevel(baseline));
</script>

<p class="row small">
  <span class="number"><span class="muted">{formatScore(baseline)} →</span> {formatScore(adaptive)}</span>
  <span
    class={['level', { isRaised }]}
    style:--level="var(--{level.toLowerCase()})"
    title={isRaised ? `Raised from ${getRiskLevel(baseline)}` : undefined}
  >
    {isRaised ? '↑ ' : ''}{level}
  </span>
</p>
<div class="bands" aria-hidden="true">
  {#each RISK_BANDS as { color, width } (color)}<span class="band" style:width style:--level={color}
    ></span>{/each}
  <span
    class={['arrow', { flat: adaptive - baseline < 0.005 }]}
    style:left={toCssPercent(baseline)}
    style:width={toCssPercent(adaptive - baseline)}
  ></span>
</div>

<style>
  p {
    justify-content: space-between;
    gap: 4px;
  }
  .level {
    color: var(--text-muted);
    font-size: 11px;
    letter-spacing: 0.02em;
  }
  .isRaised {
    color: var(--level);
    font-weight: 700;
  }
  .bands {
    position: relative;
    display: flex;
    height: 10px;
    margin: 2px 0;
  }
  .band {
    border-right: 1px solid var(--surface);
    border-radius: 2px;
    background: color-mix(in srgb, var(--level) 14%, transparent);
  }
  .arrow {
    position: absolute;
    top: 4px;
    height: 2px;
    background: var(--adaptive);
  }
  .arrow::before,
  .arrow::after {
    content: '';
    position: absolute;
  }
  .arrow::before {
    inset: -2.5px auto auto -3.5px;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--baseline);
  }
  .arrow:not(.flat)::after {
    inset: -4px -1px auto auto;
    border-block: 5px solid transparent;
    border-left: 7px solid var(--adaptive);
  }
</style>
