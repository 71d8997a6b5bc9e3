<script lang="ts">
  import { computeFailuresByDomain, rankWeakestDomains } from '../../../../core/explore/failures.ts';
  import { filterRows, type Filter } from '../../../../core/explore/filter.ts';
  import type { BankModel } from '../../../../engine/bank/snapshot.ts';
  import Button from '../../../components/Button.svelte';
  import Card from '../../../components/Card.svelte';
  import { buildChoices } from '../../../components/choice.ts';
  import ExportMenu from '../../../components/ExportMenu.svelte';
  import FullBankOffer from '../../../components/FullBankOffer.svelte';
  import SearchBox from '../../../components/SearchBox.svelte';
  import Select from '../../../components/Select.svelte';
  import { saveRows, TABLE_FORMATS } from '../../../state/save-table.ts';
  import type { Explorer } from '../explorer.svelte.ts';
  import FailureTable from './FailureTable.svelte';
  import MergesDialog from './MergesDialog.svelte';
  import ModelDialog from './ModelDialog.svelte';

  interface Props {
    explorer: Explorer;
    /** Restricts the failure counts to this source's questions. */
    source: string | undefined;
    /** The model whose dialog is open. */
    model: string | undefined;
    onbrowse: (filter: Filter) => void;
  }

  let { explorer, source = $bindable(), model = $bindable(), onbrowse }: Props = $props();
  const { catalog } = $derived(explorer);
  /**
   * `source` if the catalog contains it. A newly imported source appears only after the catalog reloads, and a
   * removed one disappears.
   */
  const activeSource = $derived(
    source !== undefined && catalog.sources.includes(source) ? source : undefined,
  );
  const failures = $derived(
    computeFailuresByDomain(catalog, filterRows(catalog, explorer.allRows, { source: activeSource })),
  );
  let searchText = $state('');
  let showsMerges = $state(false);
  const mergeCount = $derived(explorer.bank?.merges.length ?? 0);
  const matchesSearch = ({ name }: BankModel) =>
    `${name} ${explorer.getModelLabel(name)}`.toLowerCase().includes(searchText.trim().toLowerCase());
  const models = $derived(
    explorer.models
      .filter(matchesSearch)
      .filter(({ name }) => activeSource === undefined || failures.has(name))
      .sort((a, b) => Number(b.layer === 'own') - Number(a.layer === 'own')),
  );

  // The dialog opens only once the catalog is current, so that it shows a new import's metrics, but stays open
  // during later reloads.
  let openedModel: BankModel | undefined = $state.raw();
  $effect(() => {
    if (model === undefined || explorer.isCurrent)
      openedModel = explorer.models.find(({ name }) => name === model);
  });

  function browseFailures(name: string, domain?: string) {
    onbrowse({ source: activeSource, domain, model: name, outcome: 'failed' });
    model = undefined;
  }

  function exportFailures(format: string) {
    const rows = models.flatMap(({ name, ability }) => {
      const records = failures.get(name);
      const domainRows = records ? rankWeakestDomains(catalog.domains, records) : [undefined];
      return domainRows.map((domainRow) => ({
        model: name,
        ability,
        domain: domainRow?.domain,
        answered: domainRow?.answered,
        failure_rate: domainRow?.failureRate,
        other_models_failure_rate: domainRow?.othersRate,
      }));
    });
    return saveRows(`failures-by-domain.${format}`, rows);
  }
</script>

{#if explorer.bank?.kind === 'summary'}
  <FullBankOffer
    reason="The summary has the public models’ abilities. Their failures in each domain are in the full bank."
  />
{/if}
<Card title="Observed failures, %" term="observedFailures" note="Choose a model or a figure" flush fill>
  {#snippet actions()}
    {#if mergeCount > 0}<Button onclick={() => (showsMerges = true)}>Merges ({mergeCount})…</Button>{/if}
    <SearchBox label="Find a model" bind:value={searchText} />
    <Select
      label="Source"
      labelAt="hidden"
      width="150px"
      value={activeSource}
      choices={[{ value: undefined, label: 'All sources' }, ...buildChoices(catalog.sources)]}
      onchange={(name) => (source = name)}
    />
    <ExportMenu formats={TABLE_FORMATS} disabled={models.length === 0} onexport={exportFailures} />
  {/snippet}
  <FailureTable
    {models}
    domains={catalog.domains}
    {failures}
    getLabel={explorer.getModelLabel}
    onopen={(name) => (model = name)}
    onbrowse={browseFailures}
  />
</Card>

{#if showsMerges}<MergesDialog onclose={() => (showsMerges = false)} />{/if}

{#if openedModel}
  {const { name } = $derived(openedModel)}
  <ModelDialog
    model={openedModel}
    label={explorer.getModelLabel(name)}
    source={activeSource}
    domains={catalog.domains}
    failures={failures.get(name)}
    onbrowse={(domain) => browseFailures(name, domain)}
    onclose={() => (model = undefined)}
  />
{/if}
