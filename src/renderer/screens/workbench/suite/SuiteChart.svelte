<!-- @component Stacked bar chart of each case's adaptive score: the baseline plus the three penalties. -->
<script lang="ts">
  import type { Data, Layout } from 'plotly.js';
  import { RISK_THRESHOLDS } from '../../../../core/scoring/risk.ts';
  import type { ScoredCase } from '../../../../core/suites/rescore.ts';
  import { computeNullableMean } from '../../../../core/tuning/objectives.ts';
  import Card from '../../../components/Card.svelte';
  import type { Figure } from '../../../plot/figure.ts';
  import Plot from '../../../plot/Plot.svelte';
  import { formatCount } from '../../../text/format.ts';
  import { PENALTIES, PENALTY_NAMES } from '../../../text/penalties.ts';

  interface Props {
    cases: readonly ScoredCase[];
  }

  const { cases }: Props = $props();

  /** A suite with more cases is plotted as `GROUP_COUNT` group means, so rendering cost is independent of its size. */
  const MAX_BARS = 30;
  const GROUP_COUNT = 20;
  const MAX_LABELED_BARS = 7;
  const REDRAW_THROTTLE_MS = 120;

  // Throttle redraws of a large suite, so that the table gets the frame budget during a slider drag.
  let throttledCases: readonly ScoredCase[] = $state.raw([]);
  const isGrouped = $derived(cases.length > MAX_BARS);
  const isStale = $derived(isGrouped && throttledCases !== cases);
  $effect(() => {
    if (!isStale) return;
    const timer = setTimeout(() => (throttledCases = cases), REDRAW_THROTTLE_MS);
    return () => clearTimeout(timer);
  });

  /** The cases aggregated in each bar. */
  const bars = $derived.by(() => {
    if (!isGrouped) return cases.map((scoredCase) => [scoredCase]);
    const sorted = throttledCases.toSorted((a, b) => a.baseline - b.baseline);
    const getGroupStart = (bar: number) => Math.round((bar * sorted.length) / GROUP_COUNT);
    return Array.from({ length: GROUP_COUNT }, (_, bar) =>
      sorted.slice(getGroupStart(bar), getGroupStart(bar + 1)),
    );
  });

  const figure: Figure = (colors) => {
    const hasLabels = bars.length <= MAX_LABELED_BARS;
    const positions = bars.map((_, index) => index + 1);
    const hoverTexts = bars.map((bar) =>
      isGrouped ? `The mean of ${formatCount(bar.length, 'case')}` : bar[0].case.prompt.slice(0, 60),
    );
    const buildTrace = (name: string, color: string, getValue: (scoredCase: ScoredCase) => number): Data => {
      const values = bars.map((bar) => computeNullableMean(bar.map(getValue)));
      return {
        type: 'bar',
        name,
        ...(hasLabels ? { orientation: 'h', x: values, y: positions } : { x: positions, y: values }),
        marker: { color },
        customdata: hoverTexts,
        hovertemplate: '%{customdata}<br>%{fullData.name} %{value:.2f}<extra></extra>',
      };
    };
    const scoreAxis = { title: { text: 'Adaptive score', standoff: 4 }, range: [0, 1], tickangle: 0 };
    const axes: Partial<Layout> = hasLabels
      ? {
          xaxis: { ...scoreAxis, dtick: 0.5 },
          yaxis: {
            tickvals: positions,
            ticktext: bars.map(
              ([{ case: suiteCase }]) =>
                suiteCase.tags[0]?.slice(0, 14) ?? `${suiteCase.prompt.slice(0, 12)}…`,
            ),
            range: [bars.length + 0.5, 0.5],
          },
        }
      : {
          xaxis: {
            showticklabels: !isGrouped,
            title: { text: isGrouped ? 'Groups of cases, by baseline' : 'Case', standoff: 4 },
          },
          yaxis: { ...scoreAxis, tickvals: [0, ...RISK_THRESHOLDS] },
        };
    return {
      data: [
        buildTrace('Baseline', colors.baseline, ({ baseline }) => baseline),
        ...PENALTY_NAMES.map((name) =>
          buildTrace(PENALTIES[name].label, colors[name], ({ penalties }) => penalties[name]),
        ),
      ],
      layout: {
        barmode: 'stack',
        bargap: hasLabels ? 0.4 : 0.2,
        showlegend: false,
        margin: { r: 26 },
        ...axes,
      },
    };
  };

  const LEGEND_ENTRIES = [{ label: 'Baseline', color: 'var(--baseline)' }, ...Object.values(PENALTIES)];
</script>

<Card title="What each score is made of" fill>
  <ul class="row wrap muted">
    {#each LEGEND_ENTRIES as { label, color } (label)}<li>
        <span style:background={color}></span>{label}
      </li>{/each}
  </ul>
  <div>
    {#if cases.length > 0}<Plot title="Scores of the suite" {figure} height="100%" />{:else}<p class="muted">
        No cases to draw yet.
      </p>{/if}
  </div>
</Card>

<style>
  ul {
    gap: 0 12px;
    margin: -6px 0;
    font-size: 11px;
  }
  span {
    display: inline-block;
    width: 8px;
    height: 8px;
    margin-right: 5px;
    border-radius: 2px;
  }
  div {
    display: grid;
    flex: 1;
    min-height: 0;
  }
  p {
    place-self: center;
  }
</style>
