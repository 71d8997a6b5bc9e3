<script lang="ts">
  import { untrack } from 'svelte';
  import type { OperationOutput } from '../../../engine/api/operations.ts';
  import Screen from '../../components/Screen.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { navigation, onPayload } from '../../state/navigation.svelte.ts';
  import { defineViewState } from '../../state/view-state.ts';
  import BankCard from './bank/BankCard.svelte';
  import { createLiveBank } from './bank/live-bank.svelte.ts';
  import SuiteFit from './fit/SuiteFit.svelte';
  import Search from './search/Search.svelte';
  import PresetBar from './settings/PresetBar.svelte';
  import Sliders from './settings/Sliders.svelte';
  import { createLiveSuite } from './suite/live-suite.svelte.ts';
  import SuiteCard from './suite/SuiteCard.svelte';
  import SuiteChart from './suite/SuiteChart.svelte';
  import { WorkbenchState } from './workbench-state.svelte.ts';

  interface Props {
    stored: OperationOutput<'workbench.get'>;
    presets: OperationOutput<'presets.list'>;
  }

  const { stored, presets }: Props = $props();
  const workbench = new WorkbenchState(
    untrack(() => stored),
    () => presets,
  );
  const suite = createLiveSuite(workbench);
  const bank = createLiveBank(workbench);

  const VIEWS = [
    { value: 'suite', label: 'Tune by hand' },
    { value: 'search', label: 'Search' },
  ] as const;
  const savedView = defineViewState<{ view: 'suite' | 'search'; isFitting: boolean }>('workbench');
  let { view, isFitting } = $state(savedView.read() ?? { view: 'suite' as const, isFitting: false });
  $effect(() => savedView.write({ view, isFitting }));
  onPayload('workbench', (payload) => ([view, isFitting] = [payload.view, false]));

  function onkeydown(event: KeyboardEvent) {
    const isTyping =
      event.target instanceof Element &&
      event.target.closest('dialog, textarea, input:not([type=range], [type=checkbox], [type=radio])');
    if (
      navigation.current !== 'workbench' ||
      isTyping ||
      !(event.ctrlKey || event.metaKey) ||
      event.key.toLowerCase() !== 'z'
    )
      return;
    event.preventDefault();
    if (event.shiftKey) workbench.redo();
    else workbench.undo();
  }
</script>

<svelte:window {onkeydown} />

<Screen title="Workbench" width="2000px">
  {#snippet actions()}
    <div class="views row"><Tabs label="View" bind:value={view} choices={VIEWS} /></div>
    <PresetBar desk={workbench} />
  {/snippet}
  <div class="panels">
    <div class="sliders"><Sliders desk={workbench} cases={suite.scored} curves={bank.curves} /></div>
    <div
      class={['by-hand', { 'no-bank': !workbench.hasQuestions }]}
      style:--cases={suite.list.value?.open.cases.length ?? 0}
      hidden={view !== 'suite' || isFitting}
    >
      <div class="suite"><SuiteCard {suite} onfit={() => (isFitting = true)} /></div>
      <div class="bank"><BankCard desk={workbench} {bank} /></div>
      <div class="chart"><SuiteChart cases={suite.scored} /></div>
    </div>
    {#if view === 'suite' && isFitting && suite.list.value}
      <SuiteFit desk={workbench} suite={suite.list.value.open} onclose={() => (isFitting = false)} />
    {/if}
    <div hidden={view !== 'search'}><Search desk={workbench} /></div>
  </div>
</Screen>

<style>
  .views {
    flex: 100;
  }
  .panels {
    /* The window less the heading, the margins and the status bar. */
    --height: max(520px, 100vh - 114px);
    display: grid;
    grid-template-columns: 256px minmax(0, 1fr);
    align-items: start;
    gap: var(--gap);
  }
  .sliders {
    position: sticky;
    top: var(--gap);
    height: var(--height);
  }
  .by-hand {
    display: grid;
    grid-template: 'suite' calc(var(--height) - 234px) 'bank' minmax(220px, auto) 'chart' 280px / minmax(
        0,
        1fr
      );
    gap: var(--gap);
  }
  .sliders,
  .by-hand > div {
    display: flex;
    min-width: 0;
    min-height: 0;
  }
  .suite {
    grid-area: suite;
  }
  .bank {
    grid-area: bank;
    container: bank / inline-size;
  }
  .chart {
    grid-area: chart;
  }
  @container screen (width <= 1040px) {
    .no-bank {
      grid-template-areas: 'suite' 'chart' 'bank';
      grid-template-rows: calc(var(--height) - 234px) 220px auto;
    }
  }
  @container screen (width > 1040px) {
    .by-hand {
      /* A short suite leaves its room to the plots. */
      --suite-height: clamp(0.48 * var(--height), 146px + 42px * var(--cases), var(--height) - 274px);
      grid-template:
        'suite suite' var(--suite-height)
        'bank chart' minmax(calc(var(--height) - var(--suite-height) - var(--gap)), auto) /
        minmax(556px, 2fr) minmax(0, 1fr);
    }
  }
  @container screen (width > 1460px) {
    .panels {
      grid-template-columns: 300px minmax(0, 1fr);
    }
    .by-hand {
      grid-template-areas: 'suite bank' 'chart bank';
      grid-template-columns: minmax(0, 1fr) 410px;
    }
  }
</style>
