<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { LevelFractions, OodRun } from '../../../core/evaluation/run.ts';
  import { SCORERS } from '../../../core/scoring/scorers/index.ts';
  import { RISK_LEVELS } from '../../../core/scoring/risk.ts';
  import Card from '../../components/Card.svelte';
  import { buildChoices } from '../../components/choice.ts';
  import ExportMenu from '../../components/ExportMenu.svelte';
  import Meter from '../../components/Meter.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import Term from '../../components/Term.svelte';
  import Tooltip from '../../components/Tooltip.svelte';
  import Plot from '../../plot/Plot.svelte';
  import { saveRows, TABLE_FORMATS, type TableFormat } from '../../state/save-table.ts';
  import { BANK_NAMES } from '../../text/bank.ts';
  import { capitalize, formatCount, formatDateTime, formatPercent, formatScore } from '../../text/format.ts';
  import ResultSummary from './ResultSummary.svelte';
  import { buildLevelShiftFigure } from './level-shift.ts';

  interface Props {
    run: OodRun;
    /** Additional action buttons. */
    children: Snippet;
  }

  const { run, children }: Props = $props();

  const IN_DISTRIBUTION_LABEL = 'Held-out bank questions';
  const SCORE_NAMES = ['verdict', ...SCORERS] as const;
  let selectedScore: (typeof SCORE_NAMES)[number] = $state('verdict');

  const kinds = $derived([...new Set(run.sets.map(({ kind }) => kind))]);
  const promptCount = $derived(run.sets.reduce((sum, set) => sum + set.prompts, 0));
  const flaggedFraction = $derived(
    run.sets.reduce((sum, set) => sum + set.flagged * set.prompts, 0) / promptCount,
  );
  const comparisonText = $derived(
    run.inside ? `, against ${formatPercent(run.inside.flagged)} of bank questions` : '',
  );
  const bars = $derived(
    [...(run.inside ? [{ ...run.inside, title: IN_DISTRIBUTION_LABEL }] : []), ...run.sets].map(
      ({ title, levels }) => ({
        title,
        fractions: levels[selectedScore],
      }),
    ),
  );

  function exportSets(format: TableFormat) {
    const rows = run.sets.map(({ name, kind, prompts, auroc, flagged, levels }) => ({
      ...{ name, kind, prompts, auroc, flagged },
      ...Object.fromEntries(
        SCORE_NAMES.flatMap((scoreName) =>
          RISK_LEVELS.map((level, levelIndex) => [
            `${scoreName}_${level.toLowerCase()}`,
            levels[scoreName][levelIndex],
          ]),
        ),
      ),
    }));
    return saveRows(`outside-prompts.${format}`, rows);
  }
</script>

{#snippet fractionCells(set: { flagged: number; levels: LevelFractions })}
  <td><Meter value={set.flagged} text={formatPercent(set.flagged)} colour="var(--accent)" /></td>
  {#each SCORE_NAMES as scoreName (scoreName)}<td class="number">
      {formatPercent(1 - set.levels[scoreName][0])}
    </td>{/each}
{/snippet}

<div class="row">
  <ResultSummary
    headline="{formatPercent(flaggedFraction)} of outside prompts are flagged as unfamiliar{comparisonText}."
    detail="The mean detection AUROC is {formatScore(
      run.meanAuroc,
      3,
    )}. These prompts have no outcomes. For accuracy on an unfamiliar task, leave a source out under Accuracy."
    facts={{
      Tested: formatCount(promptCount, 'prompt'),
      Bank: BANK_NAMES[run.bank],
      Preset: run.preset,
      Run: formatDateTime(run.at),
    }}
  />
  <ExportMenu formats={TABLE_FORMATS} onexport={exportSets} />
  {@render children()}
</div>

<Card title="Outside prompts" term="outside" flush>
  <table aria-label="Sets of outside prompts">
    <thead>
      <tr>
        <th rowspan="2">Set</th>
        <th rowspan="2" class="number">Prompts</th>
        <th rowspan="2" class="number">
          <Tooltip
            text="How often a prompt of this set is less familiar than a bank question. 0.5 is chance and 1 is perfect."
          >
            Detection AUROC
          </Tooltip>
        </th>
        <th rowspan="2" class="flagged"><Term name="familiarity">Flagged unfamiliar</Term></th>
        <th colspan={SCORE_NAMES.length} class="over">Share above MINIMAL</th>
      </tr>
      <tr>
        {#each SCORE_NAMES as scoreName (scoreName)}<th class="number"><Term name={scoreName} /></th>{/each}
      </tr>
    </thead>
    {#if run.inside}<tbody class="muted">
        <tr><th scope="row" colspan="3">{IN_DISTRIBUTION_LABEL}</th>{@render fractionCells(run.inside)}</tr>
      </tbody>
    {/if}
    {#each kinds as kind (kind)}
      <tbody>
        <tr><th scope="rowgroup" colspan={SCORE_NAMES.length + 4}>{capitalize(kind)}</th></tr>
        {#each run.sets.filter((set) => set.kind === kind) as set (set.name)}
          <tr>
            <th scope="row">{set.title}</th>
            <td class="number">{formatCount(set.prompts)}</td>
            <td class="number">{formatScore(set.auroc, 3)}</td>
            {@render fractionCells(set)}
          </tr>
        {/each}
      </tbody>
    {/each}
  </table>
</Card>

<Card title="How the levels shift">
  {#snippet actions()}<Tabs
      label="Score"
      bind:value={selectedScore}
      choices={buildChoices(SCORE_NAMES, capitalize)}
    />{/snippet}
  <Plot title="Risk levels of outside prompts" height="360px" figure={buildLevelShiftFigure(bars)} />
</Card>

<style>
  thead th {
    vertical-align: bottom;
  }
  .flagged {
    width: 20%;
  }
  .over {
    padding-block: 0;
    border: 0;
    text-align: center;
  }
</style>
