<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Filter } from '../../../core/explore/filter.ts';
  import { computeGroupTotals, type GroupTotal } from '../../../core/explore/totals.ts';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import ExportMenu from '../../components/ExportMenu.svelte';
  import Meter from '../../components/Meter.svelte';
  import Tag from '../../components/Tag.svelte';
  import Term from '../../components/Term.svelte';
  import { saveRows, TABLE_FORMATS } from '../../state/save-table.ts';
  import { capitalize, formatCount } from '../../text/format.ts';
  import type { Explorer } from './explorer.svelte.ts';
  import RemoveSourceDialog from './RemoveSourceDialog.svelte';

  interface Props {
    explorer: Explorer;
    onbrowse: (filter: Filter) => void;
  }

  const { explorer, onbrowse }: Props = $props();
  let sourceToRemove: GroupTotal | undefined = $state.raw();

  const GRADER_LABELS = { program: 'A program', people: 'People', judge: 'A judge model' };
  const getPublicSource = (source: string) =>
    explorer.bank?.publicSources.find(({ name }) => name === source);
  const sortByQuestionCount = (totals: GroupTotal[]) => totals.sort((a, b) => b.questions - a.questions);
  const sources = $derived(
    sortByQuestionCount(computeGroupTotals(explorer.catalog, 'source')).sort(
      (a, b) => Number(!!getPublicSource(a.name)) - Number(!!getPublicSource(b.name)),
    ),
  );
  const domains = $derived(sortByQuestionCount(computeGroupTotals(explorer.catalog, 'domain')));

  const exportTotals = (groupBy: string, totals: GroupTotal[], format: string) =>
    saveRows(
      `${groupBy}s.${format}`,
      totals.map(({ name, questions, meanDifficulty, models }) => ({
        [groupBy]: name,
        questions,
        models,
        mean_difficulty: meanDifficulty,
      })),
    );
</script>

{#snippet headings()}
  <th class="number">Questions</th>
  <th class="number">Models</th>
  <th class="meter"><Term name="difficulty">Mean difficulty</Term></th>
{/snippet}

{#snippet metricCells({ questions, models, meanDifficulty }: GroupTotal)}
  <td class="number">{formatCount(questions)}</td>
  <td class="number">{models || '–'}</td>
  <td><Meter value={meanDifficulty} /></td>
{/snippet}

<div class="cards">
  <Card title="Sources" term="source" note="Choose one to browse it" flush>
    {#snippet actions()}
      <ExportMenu
        label="Export the sources"
        formats={TABLE_FORMATS}
        onexport={(format) => exportTotals('source', sources, format)}
      />
    {/snippet}
    <table>
      <thead>
        <tr><th>Source</th>{@render headings()}<th>Graded by</th><th>Caveat, credit and licence</th></tr>
      </thead>
      <tbody>
        {#each sources as total (total.name)}
          {const publicSource = $derived(getPublicSource(total.name))}
          <tr>
            <th scope="row">
              <button type="button" class="link verbatim" onclick={() => onbrowse({ source: total.name })}>
                {total.name}
              </button>
            </th>
            {@render metricCells(total)}
            <td class="small grader">{publicSource ? GRADER_LABELS[publicSource.gradedBy] : '–'}</td>
            <td class="small">
              {#if publicSource?.caveat}<p>{publicSource.caveat}</p>{/if}
              {#each publicSource?.credits ?? [] as { title, url, licence: license } (title)}
                <p class="muted"><a href={url} target="_blank" rel="noopener">{title}</a> · {license}</p>
              {:else}
                <p class="row">
                  <span class="grow"><Tag tone="accent">Yours</Tag></span>
                  <Button
                    small
                    icon={Trash}
                    aria-label="Remove {total.name}"
                    onclick={() => (sourceToRemove = total)}
                  >
                    Remove…
                  </Button>
                </p>
              {/each}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Card>
  <Card title="Domains" term="domain" flush>
    {#snippet actions()}
      <ExportMenu
        label="Export the domains"
        formats={TABLE_FORMATS}
        onexport={(format) => exportTotals('domain', domains, format)}
      />
    {/snippet}
    <table>
      <thead><tr><th>Domain</th>{@render headings()}</tr></thead>
      <tbody>
        {#each domains as total (total.name)}
          <tr>
            <th scope="row">
              <button type="button" class="link verbatim" onclick={() => onbrowse({ domain: total.name })}>
                {capitalize(total.name)}
              </button>
            </th>
            {@render metricCells(total)}
          </tr>
        {/each}
      </tbody>
    </table>
  </Card>
</div>

{#if sourceToRemove}<RemoveSourceDialog
    source={sourceToRemove}
    onclose={() => (sourceToRemove = undefined)}
  />{/if}

<style>
  .cards {
    display: grid;
    gap: var(--gap);
    align-items: start;
    padding-bottom: 16px;
  }
  @container screen (width > 1500px) {
    .cards {
      grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
    }
  }
  .meter {
    width: 136px;
  }
  .grader {
    white-space: nowrap;
  }
  tbody th {
    min-width: 120px;
    font-weight: 500;
  }
  a {
    color: var(--text);
  }
</style>
