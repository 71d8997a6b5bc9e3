<script lang="ts">
  import Redo2 from '@lucide/svelte/icons/redo-2';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { PARAMETER_NAMES, PARAMETERS, type ParameterName } from '../../../../core/scoring/parameters.ts';
  import { DEFAULT_PRESET, hasOverride, resolveDomainParameters } from '../../../../core/scoring/preset.ts';
  import type { ScoredCase } from '../../../../core/suites/rescore.ts';
  import { toUtility } from '../../../../core/tuning/objectives.ts';
  import { PENALTY_PARAMETERS } from '../../../../core/tuning/penalty-parameters.ts';
  import Button from '../../../components/Button.svelte';
  import Card from '../../../components/Card.svelte';
  import Select from '../../../components/Select.svelte';
  import { status } from '../../../state/status.svelte.ts';
  import { capitalize, formatCount } from '../../../text/format.ts';
  import { PENALTIES, PENALTY_NAMES } from '../../../text/penalties.ts';
  import type { LiveBank } from '../bank/live-bank.svelte.ts';
  import ObjectiveSelect from '../ObjectiveSelect.svelte';
  import { areSettingsEqual, type WorkbenchState } from '../workbench-state.svelte.ts';
  import Slider from './Slider.svelte';

  interface Props {
    desk: WorkbenchState;
    cases: readonly ScoredCase[];
    curves: LiveBank['curves'];
  }

  const { desk, cases, curves }: Props = $props();

  let isAdvancedVisible = $state(window.innerHeight > 950);
  const { settings, domain } = $derived(desk);
  const parameters = $derived(
    domain === null ? settings.parameters : resolveDomainParameters(settings, domain),
  );
  const overriddenDomains = $derived(Object.keys(settings.domains));
  const scopeOptions = $derived([
    {
      value: null,
      label:
        overriddenDomains.length > 0
          ? `All but ${formatCount(overriddenDomains.length, 'domain')}`
          : 'All domains',
    },
    ...[...new Set([...overriddenDomains, ...(status.bank?.domains ?? [])])].map((value) => ({
      value,
      label: capitalize(value) + (overriddenDomains.includes(value) ? ' (own settings)' : ''),
    })),
  ]);
  const casesInScope = $derived(
    cases.filter((scoredCase) => (domain === null ? !scoredCase.isOverridden : scoredCase.domain === domain)),
  );

  /**
   * All curves are min-max normalized together, so a flat curve means a parameter with little effect. Higher is
   * better.
   */
  const getNormalizedCurve = $derived.by(() => {
    if (!curves.value) return undefined;
    const { objective, points } = curves.value;
    const gains = Object.values(points)
      .flat()
      .flatMap(({ value }) => (value === null ? [] : toUtility(objective, value)));
    const [worst, best] = [Math.min(...gains), Math.max(...gains)];
    return (name: ParameterName) =>
      points[name].flatMap(({ at: parameterValue, value }) =>
        value === null
          ? []
          : { at: parameterValue, height: (toUtility(objective, value) - worst) / (best - worst || 1) },
      );
  });

  // Reveal the advanced sliders whenever a preset or a search sets one to a non-default value.
  const isAdvanced = (name: ParameterName) => 'advanced' in PARAMETERS[name];
  const hasAdvancedChanges = $derived(
    PARAMETER_NAMES.some((name) => isAdvanced(name) && parameters[name] !== PARAMETERS[name].default),
  );
  $effect(() => {
    if (hasAdvancedChanges) isAdvancedVisible = true;
  });

  function removeOverride() {
    desk.loadSettings({
      ...settings,
      domains: Object.fromEntries(Object.entries(settings.domains).filter(([name]) => name !== domain)),
    });
  }
</script>

{#snippet slider(name: ParameterName)}
  <Slider
    {name}
    value={parameters[name]}
    curve={getNormalizedCurve?.(name)}
    disabled={name !== 'k' && !parameters.adaptive}
    onmove={(value) => desk.updateParameters({ [name]: value })}
    onrevert={() => desk.revertChange()}
    onrelease={() => desk.commitChange()}
  />
{/snippet}

<Card title="Settings" fill flush>
  {#snippet actions()}
    <span class="history row">
      <Button
        small
        variant="quiet"
        icon={Undo2}
        label="Undo"
        disabled={!desk.canUndo}
        onclick={() => desk.undo()}
      />
      <Button
        small
        variant="quiet"
        icon={Redo2}
        label="Redo"
        disabled={!desk.canRedo}
        onclick={() => desk.redo()}
      />
      <Button
        small
        variant="quiet"
        icon={RotateCcw}
        label="Reset to the defaults"
        disabled={areSettingsEqual(settings, DEFAULT_PRESET)}
        onclick={() => desk.loadSettings(DEFAULT_PRESET)}
      />
    </span>
  {/snippet}
  <div class="scroller">
    <div class="part stack tight">
      <Select label="Settings for" labelAt="hidden" bind:value={desk.domain} choices={scopeOptions} />
      {#if domain !== null && hasOverride(settings, domain)}
        <button type="button" class="link small" onclick={removeOverride}>
          Use the shared settings instead
        </button>
      {:else if domain !== null}
        <p class="muted small">Move a slider to give it its own settings.</p>
      {/if}
      {@render slider('k')}
    </div>
    {#each PENALTY_NAMES as penalty (penalty)}
      {const { label, color: color } = $derived(PENALTIES[penalty])}
      {const penalizedCount = $derived(casesInScope.filter(({ penalties }) => penalties[penalty] > 0).length)}
      <div class="part" role="group" aria-label={label}>
        <div class="penalty row">
          <span class="swatch" style:background={color}></span>
          <h3 class="grow truncate">{label}</h3>
          <span class="muted number">
            fires on {formatCount(penalizedCount)}{casesInScope.length < 100
              ? ` of ${casesInScope.length}`
              : ''}
          </span>
        </div>
        {#each PENALTY_PARAMETERS[penalty].filter((name) => isAdvancedVisible || !isAdvanced(name)) as name (name)}
          {@render slider(name)}
        {/each}
      </div>
    {/each}
  </div>
  <div class="part stack tight small">
    <div class="switches row">
      <label class="row">
        <input
          type="checkbox"
          checked={parameters.adaptive}
          onchange={({ currentTarget }) => {
            desk.updateParameters({ adaptive: currentTarget.checked });
            desk.commitChange();
          }}
        />
        Penalties on
      </label>
      <label class="row"><input type="checkbox" bind:checked={isAdvancedVisible} /> Advanced</label>
    </div>
    {#if desk.hasQuestions}
      <ObjectiveSelect label="Curves show" bind:objective={desk.objective} />
      {#if curves.value && getNormalizedCurve?.('k').length === 0 && desk.objective === 'caution'}
        <p class="muted">These curves need the outside prompts.</p>
      {:else if curves.error}
        <p class="muted">{curves.error.message}</p>
      {/if}
    {/if}
  </div>
</Card>

<style>
  .history {
    gap: 0;
    margin-right: -6px;
  }
  .scroller {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
  }
  .part {
    padding: 8px 16px;
    border-top: 1px solid var(--border);
  }
  .scroller .part:first-child {
    padding-top: 0;
    border-top: 0;
  }
  .penalty {
    gap: 6px;
    margin-bottom: 2px;
    font-size: 11.5px;
  }
  h3 {
    font-size: 12px;
  }
  .swatch {
    width: 8px;
    height: 8px;
    border-radius: 2px;
  }
  .switches {
    justify-content: space-between;
    min-height: 24px;
  }
  .switches label {
    gap: 6px;
  }
  input {
    margin: 0;
  }
  @media (height > 820px) {
    .part {
      padding-block: 13px;
    }
  }
</style>
