<script lang="ts">
  import type { BankMetrics } from '../../../../core/tuning/bank-metrics.ts';
  import Card from '../../../components/Card.svelte';
  import { buildChoices } from '../../../components/choice.ts';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import FullBankOffer from '../../../components/FullBankOffer.svelte';
  import Progress from '../../../components/Progress.svelte';
  import Select from '../../../components/Select.svelte';
  import Term from '../../../components/Term.svelte';
  import type { Figure } from '../../../plot/figure.ts';
  import Plot from '../../../plot/Plot.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { status } from '../../../state/status.svelte.ts';
  import { formatCount } from '../../../text/format.ts';
  import type { WorkbenchState } from '../workbench-state.svelte.ts';
  import BankMetricItem from './BankMetricItem.svelte';
  import LevelDistribution from './LevelDistribution.svelte';
  import type { LiveBank } from './live-bank.svelte.ts';
  import PartitionSelect from './PartitionSelect.svelte';

  interface Props {
    desk: WorkbenchState;
    bank: LiveBank;
  }

  const { desk, bank }: Props = $props();
  const current = $derived(bank.current.value);
  const pinned = $derived(bank.pinned.value);
  const pinnedName = $derived(desk.presets.pinned.name);
  const job = $derived(status.jobs.find(({ operation }) => operation === 'tuning.prepare'));
  const note = $derived(
    current && desk.hasQuestions
      ? `${current.measured < current.questions ? `${formatCount(current.measured)} of ` : ''}${formatCount(current.questions, 'question')}`
      : undefined,
  );

  const reliabilityFigure: Figure = (colors) => {
    const buildTrace = (name: string, metrics: BankMetrics | undefined, color: string) => {
      const bins = metrics?.reliability ?? [];
      return {
        type: 'scatter' as const,
        mode: 'lines+markers' as const,
        name,
        x: bins.map(({ meanScore }) => meanScore),
        y: bins.map(({ meanTruth }) => meanTruth),
        text: bins.map(({ count }) => `${name}: ${formatCount(count, 'question')}`),
        hovertemplate: '%{text}<br>score %{x:.2f}, difficulty %{y:.2f}<extra></extra>',
        line: { color, width: 1.75 },
        marker: { color, size: 4.5 },
      };
    };
    const buildAxis = (text: string) => ({ title: { text, standoff: 4 }, range: [0, 1.02], dtick: 0.5 });
    return {
      data: [
        buildTrace(pinnedName, pinned, colors.baseline),
        buildTrace('Sliders', current, colors.adaptive),
      ],
      layout: {
        showlegend: false,
        margin: { r: 24 },
        xaxis: buildAxis('Adaptive score'),
        yaxis: buildAxis('Mean difficulty'),
        shapes: [
          {
            type: 'line',
            x0: 0,
            y0: 0,
            x1: 1,
            y1: 1,
            layer: 'below',
            line: { color: colors.borderStrong, width: 1, dash: 'dot' },
          },
        ],
      },
    };
  };
</script>

<Card title={desk.layer === 'own' ? 'Your rows' : 'Whole bank'} {note} fill>
  {#snippet actions()}
    <PartitionSelect {desk} />
    {#if desk.hasQuestions}
      <Select
        label="Pinned"
        width="110px"
        value={pinnedName}
        choices={buildChoices(desk.presets.presets.map(({ name }) => name))}
        onchange={(name) => callOperation('presets.choose', { name, role: 'pinned' })}
      />
    {/if}
  {/snippet}
  {#if !desk.hasQuestions}
    <p class="muted">
      Settings that suit a few prompts can make thousands of others worse. Here you see what they cost, as you
      move a slider.
    </p>
    <FullBankOffer reason="This needs the public questions themselves." />
  {:else if bank.current.error}
    <ErrorNotice error={bank.current.error} onretry={bank.current.retry} />
  {:else if !current || (job && bank.current.isLoading)}
    <Progress status={job ?? { step: 'Loading the questions' }} />
  {:else}
    <div class="parts">
      <div class="numbers stack">
        <dl>
          <BankMetricItem name="auroc" now={current} {pinned} />
          <BankMetricItem name="ece" now={current} {pinned} />
          <BankMetricItem name="outsideRaised" now={current} {pinned}>
            {#if bank.oodDownload.isLoading}
              <Progress status={{ ...bank.oodDownload.progress, step: 'Fetching', secondsLeft: null }} />
            {:else}
              <button type="button" class="link" onclick={bank.downloadOodPrompts}>Download them</button>
            {/if}
          </BankMetricItem>
          <BankMetricItem name="easyRaised" now={current} {pinned} />
        </dl>
        <ErrorNotice error={bank.oodDownload.error} />
        <LevelDistribution
          rows={[
            { name: 'Sliders', color: 'var(--adaptive)', fractions: current.levels },
            { name: pinnedName, color: 'var(--baseline)', fractions: pinned?.levels ?? [] },
          ]}
        />
      </div>
      <div class="reliability">
        <h3 class="muted small"><Term name="reliability" /></h3>
        <Plot title="Reliability" figure={reliabilityFigure} height="100%" />
      </div>
    </div>
    <p class="method muted small">
      Each question is scored from its nearest neighbours, leaving out its own variants. Changes are against
      the pinned preset, drawn in grey.
    </p>
  {/if}
</Card>

<style>
  .parts {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(350px, 1.25fr) minmax(0, 1fr);
    gap: 12px;
  }
  .numbers {
    justify-content: space-evenly;
    gap: 8px;
  }
  dl {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: clamp(4px, 8vh - 52px, 18px) 12px;
  }
  .reliability {
    display: grid;
    grid-template-rows: auto minmax(0, 1fr);
  }
  h3 {
    font-weight: 400;
  }
  .method {
    display: none;
  }
  @container bank (width < 450px) {
    .parts {
      grid-template: auto minmax(200px, 420px) / minmax(0, 1fr);
      flex: none;
      gap: 28px;
      padding-top: 8px;
    }
    .numbers {
      gap: 28px;
    }
    dl {
      --figure-size: 24px;
      row-gap: 22px;
    }
    .method {
      display: block;
    }
  }
</style>
