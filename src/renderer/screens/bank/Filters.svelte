<script lang="ts">
  import { TASK_KINDS } from '../../../core/prompts/task-kind.ts';
  import { RISK_LEVELS } from '../../../core/scoring/risk.ts';
  import { buildChoices, type Choice } from '../../components/choice.ts';
  import SearchBox from '../../components/SearchBox.svelte';
  import Select from '../../components/Select.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { capitalize } from '../../text/format.ts';
  import { LEVEL_RANGES } from './difficulty-levels.ts';
  import type { Explorer } from './explorer.svelte.ts';

  interface Props {
    explorer: Explorer;
  }

  const { explorer }: Props = $props();
  const { filter, search, catalog } = $derived(explorer);
  const modelChoices = $derived(
    buildChoices(catalog.outcomes.models, explorer.getModelLabel).sort((a, b) =>
      a.label.localeCompare(b.label),
    ),
  );
  const kinds = $derived(TASK_KINDS.filter((_, index) => catalog.kind.includes(index)));
  const prependAllChoice = <Value,>(label: string, choices: Choice<Value>[]) => [
    { value: undefined, label },
    ...choices,
  ];
</script>

<div class="row wrap" role="search">
  <div class="search row">
    <SearchBox
      label={search.by === 'words' ? 'Search for words' : 'Describe a topic'}
      bind:value={search.text}
    />
    <Tabs
      label="Search by"
      bind:value={search.by}
      choices={buildChoices(['words', 'meaning'], capitalize)}
      onchange={() => (explorer.sort = undefined)}
    />
  </div>
  <div class="selects row">
    <Select
      label="Source"
      labelAt="hidden"
      bind:value={filter.source}
      choices={prependAllChoice('All sources', buildChoices(catalog.sources))}
    />
    <Select
      label="Domain"
      labelAt="hidden"
      bind:value={filter.domain}
      choices={prependAllChoice('All domains', buildChoices(catalog.domains, capitalize))}
    />
    <Select
      label="Kind of task"
      labelAt="hidden"
      bind:value={filter.kind}
      choices={prependAllChoice('All kinds', buildChoices(kinds, capitalize))}
    />
    <Select
      label="Difficulty"
      labelAt="hidden"
      bind:value={filter.level}
      choices={prependAllChoice(
        'Any difficulty',
        buildChoices(RISK_LEVELS, (level) => `Difficulty ${LEVEL_RANGES[level]}`),
      )}
    />
    {#if catalog.outcomes.models.length > 0}
      <Select
        label="Model"
        labelAt="hidden"
        bind:value={filter.model}
        choices={prependAllChoice('All models', modelChoices)}
        onchange={() => (filter.outcome = undefined)}
      />
    {/if}
    {#if filter.model !== undefined}
      <Select
        label="Outcome"
        labelAt="hidden"
        bind:value={filter.outcome}
        choices={prependAllChoice('Any outcome', buildChoices(['failed', 'passed'], capitalize))}
      />
    {/if}
  </div>
</div>

<style>
  .search {
    flex: 2 1 330px;
  }
  .selects {
    flex: 1 1 auto;
  }
  .selects > :global(select) {
    flex: 1 1 auto;
    width: 132px;
  }
</style>
