<script lang="ts">
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { untrack, type Snippet } from 'svelte';
  import { PARAMETERS, type ScoringParameters } from '../../../../core/scoring/parameters.ts';
  import { applyParameterChanges, type Settings } from '../../../../core/scoring/preset.ts';
  import { TUNING_METRIC_NAMES } from '../../../../core/tuning/bank-metrics.ts';
  import { listVariedParameters } from '../../../../core/tuning/grid.ts';
  import { OBJECTIVES } from '../../../../core/tuning/objectives.ts';
  import {
    describeChange,
    describeSearchFindings,
    computeParameterImportance,
    rankGridPoints,
    buildSearchDocument,
    buildTunedSettings,
    isBetterThanChance,
  } from '../../../../core/tuning/search-result.ts';
  import type { SavedSearch } from '../../../../engine/features/tuning/saved-searches.ts';
  import Button from '../../../components/Button.svelte';
  import Card from '../../../components/Card.svelte';
  import { buildChoices } from '../../../components/choice.ts';
  import DataTable from '../../../components/DataTable.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import ExportMenu from '../../../components/ExportMenu.svelte';
  import Select from '../../../components/Select.svelte';
  import { sortRows, type Sort } from '../../../components/table.ts';
  import Term from '../../../components/Term.svelte';
  import Plot, { type PlotPoint } from '../../../plot/Plot.svelte';
  import { renderReport } from '../../../report/report.ts';
  import { callOperation } from '../../../rpc/client.ts';
  import { saveBlob } from '../../../rpc/platform.ts';
  import { saveRows, TABLE_FORMATS } from '../../../state/save-table.ts';
  import { buildFileName, formatDateTime } from '../../../text/format.ts';
  import BankMetricItem from '../bank/BankMetricItem.svelte';
  import { loadIntoSliders } from '../load-into-sliders.ts';
  import { areParametersEqual, type WorkbenchState } from '../workbench-state.svelte.ts';
  import { findBestPointPerCell, buildHeatMapFigure, buildImportanceFigure } from './search-figures.ts';
  import { describeSearchSample, buildSearchReport } from './search-report.ts';
  import {
    describeDomainTable,
    buildDomainTable,
    buildFoldTable,
    toPointRecords,
    buildPointTable,
  } from './search-tables.ts';

  interface Props {
    desk: WorkbenchState;
    search: SavedSearch;
    /** The selector of saved searches. */
    children: Snippet;
  }

  const { desk, search, children }: Props = $props();
  const { label } = $derived(OBJECTIVES[search.objective]);
  const [conclusion, ...remarks] = $derived(describeSearchFindings(search));
  const ranked = $derived(rankGridPoints(search));
  const pointsTable = $derived(buildPointTable(search, ranked));
  const domainsTable = $derived(buildDomainTable(search));
  const variedParameters = $derived(listVariedParameters(search.grid));
  const axisOptions = $derived(buildChoices(variedParameters, (name) => PARAMETERS[name].label));

  let [xParameter, yParameter] = $state(
    untrack(() => computeParameterImportance(search).map(({ name }) => name)),
  );
  let width = $state(0);
  let sort: Sort | undefined = $state();

  let isConfirmingRemoval = $state(false);

  function loadSettings(settings: Settings, domain: string | null = null) {
    loadIntoSliders(desk, settings);
    desk.domain = domain;
  }

  function loadBestSettings() {
    const { parameters, domains } = buildTunedSettings(search);
    loadSettings({ parameters, domains: { ...desk.settings.domains, ...domains } });
  }

  async function removeSearch() {
    isConfirmingRemoval = false;
    await callOperation('searches.remove', { id: search.id });
  }

  const loadPoint = ({ parameters }: { parameters: ScoringParameters }) =>
    loadSettings(applyParameterChanges(desk.settings, null, parameters));

  function loadCell({ index }: PlotPoint) {
    // For a heat map, Plotly reports the point index as [row, column].
    const [row, column] = index as unknown as [number, number];
    const point = findBestPointPerCell(search.grid, ranked, xParameter, yParameter)[row][column];
    if (point) loadPoint(point);
  }

  async function exportSearch(format: string) {
    const name = buildFileName(`search ${label}`, format);
    if (format === 'html') return saveBlob(name, await renderReport(buildSearchReport(search)));
    if (format === 'json')
      return saveBlob(name, new Blob([JSON.stringify(buildSearchDocument(search), null, 2)]));
    return saveRows(name, toPointRecords(sortRows(ranked, pointsTable.columns, sort)));
  }
</script>

<Card title="Result">
  {#snippet actions()}
    {@render children()}
    <ExportMenu formats={['html', 'json', 'csv']} onexport={exportSearch} />
    <Button
      variant="quiet"
      icon={Trash2}
      label="Delete this search"
      onclick={() => (isConfirmingRemoval = true)}
    />
  {/snippet}
  <div>
    <p class="answer">{conclusion}</p>
    <p class="muted">
      The change is {describeChange(search.comparison)}, with its <Term name="interval" />, on {describeSearchSample(
        search,
      )}.
      {remarks.join(' ')}
    </p>
  </div>
  <dl>
    {#each TUNING_METRIC_NAMES.filter((name) => search.outer[name] !== null) as name (name)}
      <BankMetricItem {name} now={search.outer} pinned={search.defaults} />
    {/each}
  </dl>
  <div class="best row">
    <p class="grow small">
      {#each variedParameters as name, index (name)}
        {index > 0 ? ' · ' : ''}<span class="value">
          <span class="muted">{PARAMETERS[name].label}</span> <strong>{search.best[name]}</strong>
        </span>
      {/each}
    </p>
    <Button variant={isBetterThanChance(search) ? 'primary' : 'normal'} onclick={loadBestSettings}>
      Load the best settings
    </Button>
  </div>
</Card>

{#if variedParameters.length > 0}
  <div class="pair">
    <Card title="Which parameters matter">
      <Plot
        title="How far each parameter moves {label}"
        figure={buildImportanceFigure(search)}
        height="264px"
      />
    </Card>
    {#if variedParameters.length > 1}
      <Card title="The best {label} at each pair" note="Click a cell to load it">
        <div class="row">
          <Select
            label="Across"
            width="100%"
            choices={axisOptions}
            value={xParameter}
            onchange={(name) =>
              ([xParameter, yParameter] = [name, name === yParameter ? xParameter : yParameter])}
          />
          <Select
            label="Up"
            width="100%"
            choices={axisOptions}
            value={yParameter}
            onchange={(name) =>
              ([xParameter, yParameter] = [name === xParameter ? yParameter : xParameter, name])}
          />
        </div>
        <Plot
          title="Heat map of {label}"
          figure={buildHeatMapFigure(search, ranked, xParameter, yParameter)}
          height="224px"
          onpoint={loadCell}
        />
      </Card>
    {/if}
  </div>
{/if}

<div class="tables stack" style:--parameters={variedParameters.length} bind:clientWidth={width}>
  <Card title="Each fold’s choice" note="Folds that agree are a sign that the choice is no accident" flush>
    <DataTable label="Folds" {...buildFoldTable(search)} maxHeight="240px" onopen={loadPoint} />
  </Card>

  {#if search.byDomain}
    <Card title="By domain" term="domain" note="Click a row to load its settings for that domain" flush>
      <DataTable
        label="Domains"
        rows={domainsTable.rows}
        columns={domainsTable.columns.filter(({ key }) => key !== 'questions' || width > 780)}
        maxHeight="640px"
        empty="No domain has enough questions."
        onopen={({ domain, best }) =>
          loadSettings(applyParameterChanges(desk.settings, domain, best), domain)}
      />
      <p class="footnote muted small">{describeDomainTable(search)}</p>
    </Card>
  {/if}

  <Card title="Every point" note="By mean {label} on the inner folds. Click a row to load it" flush>
    {#snippet actions()}<ExportMenu
        label="Export every point"
        formats={TABLE_FORMATS}
        onexport={exportSearch}
      />{/snippet}
    <DataTable
      label="Points"
      {...pointsTable}
      bind:sort
      maxHeight="380px"
      isSelected={({ parameters }) => areParametersEqual(parameters, desk.settings.parameters)}
      onopen={loadPoint}
    />
  </Card>
</div>

{#if isConfirmingRemoval}
  <Dialog
    title="Delete this search?"
    width="420px"
    onclose={() => (isConfirmingRemoval = false)}
    onsubmit={removeSearch}
  >
    <p>The search for {label} of {formatDateTime(search.at)} cannot be brought back.</p>
    {#snippet actions()}
      <Button onclick={() => (isConfirmingRemoval = false)}>Cancel</Button>
      <Button variant="danger" type="submit">Delete</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .answer {
    margin: 2px 0 4px;
    font-size: 16px;
    font-weight: 600;
    line-height: 1.35;
    letter-spacing: -0.01em;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(165px, 1fr));
    gap: 8px;
    margin: 4px 0;
  }
  .best {
    padding: 8px 8px 8px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  .value {
    white-space: nowrap;
  }
  .pair {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--gap);
  }
  /* With many parameters a table scrolls sideways, and no figure is cut off. */
  .tables :global(table) {
    min-width: calc(220px + 68px * var(--parameters));
  }
  .tables :global(tr > :not(:first-child, :last-child)) {
    padding-inline: 4px;
  }
  .footnote {
    padding: 8px 16px 10px;
    border-top: 1px solid var(--border);
  }
  @container screen (width > 1040px) {
    .pair {
      grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    }
  }
</style>
