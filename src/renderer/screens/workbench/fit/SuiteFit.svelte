<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { ScoringParameters } from '../../../../core/scoring/parameters.ts';
  import { type Settings, applyParameterChanges } from '../../../../core/scoring/preset.ts';
  import {
    type FitObjectiveName,
    listFitObjectives,
    type SuiteFit,
    FIT_OBJECTIVES,
    describeFitFindings,
    classifyFit,
  } from '../../../../core/suites/fit-result.ts';
  import type { Suite } from '../../../../core/suites/suite.ts';
  import Button from '../../../components/Button.svelte';
  import Card from '../../../components/Card.svelte';
  import { buildChoices } from '../../../components/choice.ts';
  import FullBankOffer from '../../../components/FullBankOffer.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Select from '../../../components/Select.svelte';
  import Term from '../../../components/Term.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import type { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { createQuery } from '../../../state/query.svelte.ts';
  import { formatCount, NOT_DEFINED } from '../../../text/format.ts';
  import { loadIntoSliders } from '../load-into-sliders.ts';
  import type { WorkbenchState } from '../workbench-state.svelte.ts';
  import FrontierCard from './FrontierCard.svelte';

  interface Props {
    desk: WorkbenchState;
    suite: Suite;
    onclose: () => void;
  }

  const { desk, suite, onclose }: Props = $props();

  let selectedObjective: FitObjectiveName | undefined = $state();
  const objectives = $derived(listFitObjectives(suite.cases));
  const objective = $derived(objectives.find((name) => name === selectedObjective) ?? objectives.at(0));
  /** Serialized, so that a change of the shared sliders does not start another fit. */
  const domainsJson = $derived(JSON.stringify(desk.settings.domains));

  const fitQuery: LatestTask<SuiteFit> = createQuery(
    (options) => {
      fitQuery.value = undefined;
      const domains = JSON.parse(domainsJson) as Settings['domains'];
      return callOperation(
        'tuning.fitSuite',
        { cases: suite.cases, objective, domains, layer: desk.layer },
        options,
      );
    },
    ['bank'],
  );

  function loadParameters(parameters: ScoringParameters) {
    loadIntoSliders(desk, applyParameterChanges(desk.settings, null, parameters));
    desk.domain = null;
  }
</script>

<div class="stack">
  <Card title="Fit to the suite" note={suite.name}>
    {#snippet actions()}
      {#if objectives.length > 1}
        <Select
          label="Fit to"
          value={objective}
          choices={buildChoices(objectives, (name) => FIT_OBJECTIVES[name].label)}
          onchange={(name) => (selectedObjective = name)}
        />
      {/if}
      <Button variant="quiet" icon={ArrowLeft} onclick={onclose}>Back to the cases</Button>
    {/snippet}
    <Loaded from={fitQuery} step="Trying settings">
      {#snippet children(fit)}
        {const { metricLabel, format, isHigherBetter } = $derived(FIT_OBJECTIVES[fit.objective])}
        {const [conclusion, ...remarks] = $derived(describeFitFindings(fit))}
        <div>
          <p class="conclusion">{conclusion}</p>
          <p class="muted">{remarks.join(' ')}</p>
        </div>
        <div class="values row">
          <p class="grow small">
            {metricLabel}{isHigherBetter ? '' : ', lower is better'}<br /><span class="muted">
              {formatCount(fit.cases, 'case')}
            </span>
          </p>
          <dl class="row">
            <div>
              <dt class="muted small">Defaults</dt>
              <dd>{format(fit.defaults)}</dd>
            </div>
            <div>
              <dt class="muted small">Fitted</dt>
              <dd>{format(fit.fitted)}</dd>
            </div>
            <div>
              <dt class="muted small"><Term name="heldOut" /></dt>
              <dd>{fit.heldOut ? format(fit.heldOut.value) : NOT_DEFINED}</dd>
            </div>
          </dl>
          <Button
            variant={classifyFit(fit) === 'better' ? 'primary' : 'normal'}
            onclick={() => loadParameters(fit.best)}
          >
            Load the best fit
          </Button>
        </div>
      {/snippet}
    </Loaded>
  </Card>

  {#if fitQuery.value?.cost}
    <FrontierCard
      {desk}
      objective={fitQuery.value.objective}
      cost={fitQuery.value.cost}
      onload={loadParameters}
    />
  {:else if fitQuery.value}
    <Card title="What it costs on the bank">
      <p class="muted">Settings that suit a few prompts can make thousands of others worse.</p>
      <FullBankOffer reason="Measuring that needs the public questions themselves." />
    </Card>
  {/if}
</div>

<style>
  .conclusion {
    margin-bottom: 4px;
    font-size: 16px;
    font-weight: 600;
  }
  .values {
    gap: 28px;
    padding: 8px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  dl {
    gap: 28px;
  }
  dd {
    font-size: 18px;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
</style>
