<!-- @component Failure rates by model and domain. The grid is a single tab stop, and the arrow keys move focus between cells. -->
<script lang="ts">
  import {
    MIN_RELIABLE_ANSWERS,
    type FailureRecord,
    type ModelFailures,
  } from '../../../../core/explore/failures.ts';
  import type { BankModel } from '../../../../engine/bank/snapshot.ts';
  import Button from '../../../components/Button.svelte';
  import Tag from '../../../components/Tag.svelte';
  import Term from '../../../components/Term.svelte';
  import { capitalize, formatCount, formatPercent, formatScore } from '../../../text/format.ts';

  interface Props {
    models: BankModel[];
    domains: string[];
    failures: Map<string, ModelFailures>;
    getLabel: (model: string) => string;
    onopen: (model: string) => void;
    onbrowse: (model: string, domain?: string) => void;
  }

  const { models, domains, failures, getLabel, onopen, onbrowse }: Props = $props();
  /** Caps the column count: a file whose "domain" column holds ids would otherwise produce thousands. */
  const MAX_DOMAIN_COUNT = 80;

  /** Hundreds of rows take a noticeable time to render, so the rest are added on request. */
  const INITIAL_ROW_COUNT = 80;
  let showsAllModels = $state(false);
  const visibleModels = $derived(showsAllModels ? models : models.slice(0, INITIAL_ROW_COUNT));

  const visibleDomains = $derived(
    domains
      .map((name, index) => ({
        name,
        index,
        answerCount: [...failures.values()].reduce((sum, { byDomain }) => sum + byDomain[index].answered, 0),
      }))
      .filter(({ answerCount }) => answerCount > 0)
      .sort((a, b) => b.answerCount - a.answerCount)
      .slice(0, MAX_DOMAIN_COUNT)
      .sort((a, b) => a.index - b.index),
  );

  function moveFocus(event: KeyboardEvent & { currentTarget: HTMLTableElement }) {
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    const cell = (event.target as Element).closest<HTMLTableCellElement>('td, th');
    if (!step || !cell) return;
    event.preventDefault();
    const { rows } = event.currentTarget;
    let [row, column] = [(cell.parentElement as HTMLTableRowElement).rowIndex, cell.cellIndex];
    for (let nextCell; (nextCell = rows[(row += step[0])]?.cells[(column += step[1])]);) {
      const button = nextCell.querySelector('button');
      if (button) return button.focus();
    }
  }
</script>

{#snippet rateCell(model: string, record: FailureRecord | undefined, domain?: string)}
  <td class="rate">
    {#if record?.answered}
      {const label = $derived(
        `${getLabel(model)} failed ${formatPercent(record.failureRate)} of ${formatCount(record.answered, 'question')}${domain ? ` in ${domain}` : ''}`,
      )}
      {const hasFewAnswers = $derived(record.answered < MIN_RELIABLE_ANSWERS)}
      <button
        type="button"
        tabindex="-1"
        class={{ isThin: hasFewAnswers }}
        style:--heat="{hasFewAnswers ? 0 : record.failureRate * 100}%"
        title={label}
        aria-label={label}
        onclick={() => onbrowse(model, domain)}
      >
        {Math.round(record.failureRate * 100)}
      </button>
    {/if}
  </td>
{/snippet}

<div class="scroller">
  <table role="grid" aria-label="Observed failures by model and domain" onkeydown={moveFocus}>
    <thead>
      <tr>
        <th class="model">Model</th>
        <th class="number ability"><Term name="ability" /></th>
        <th class="number answered">Answers</th>
        <th class="domain"><span>All</span></th>
        {#each visibleDomains as { name } (name)}<th class="domain" title={name}>
            <span>{capitalize(name)}</span>
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each visibleModels as { name, layer: partition, ability }, index (name)}
        {const records = $derived(failures.get(name))}
        <tr>
          <th scope="row" class="model">
            <span class="row">
              <button type="button" title={name} tabindex={index === 0 ? 0 : -1} onclick={() => onopen(name)}>
                {getLabel(name)}
              </button>
              {#if partition === 'own'}<Tag tone="accent">Yours</Tag>{/if}
            </span>
          </th>
          <td class="number">{formatScore(ability)}</td>
          <td class="number muted">{records ? formatCount(records.overall.answered) : '–'}</td>
          {@render rateCell(name, records?.overall)}
          {#each visibleDomains as domain (domain.name)}{@render rateCell(
              name,
              records?.byDomain[domain.index],
              domain.name,
            )}{/each}
        </tr>
      {/each}
    </tbody>
  </table>
  {#if visibleModels.length < models.length}
    <p>
      <Button onclick={() => (showsAllModels = true)}>Show all {formatCount(models.length, 'model')}</Button>
    </p>
  {/if}
  {#if models.length === 0}<p class="muted">No model matches this name and source.</p>{/if}
</div>

<style>
  .scroller {
    flex: 1;
    min-height: 0;
    overflow: auto;
    scroll-padding: 130px 0 0 220px;
  }
  th,
  td {
    padding: 0 6px;
  }
  thead th {
    position: sticky;
    top: 0;
    z-index: 1;
    padding-block: 6px;
    background: var(--surface);
    vertical-align: bottom;
  }
  .model {
    position: sticky;
    left: 0;
    width: 20%;
    min-width: 200px;
    max-width: 0;
    background: var(--surface);
  }
  thead .model {
    z-index: 2;
  }
  .model button {
    padding-block: 5px;
    line-height: 18px;
    overflow-wrap: anywhere;
    text-align: start;
    outline-offset: -2px;
  }
  .model button:hover {
    color: var(--accent);
    text-decoration: underline;
  }
  .ability,
  .answered {
    width: 62px;
  }
  .domain {
    padding-inline: 0;
    text-align: center;
  }
  .domain span {
    max-height: 120px;
    overflow: hidden;
    rotate: 180deg;
    text-overflow: ellipsis;
    writing-mode: vertical-rl;
  }
  @container screen (width > 1500px) {
    table {
      table-layout: fixed;
    }
    .model {
      width: 270px;
      max-width: none;
    }
    .domain {
      width: 66px;
    }
    .domain:last-child {
      width: 81px;
    }
    .domain span {
      display: block;
      rotate: none;
      font-size: 11px;
      line-height: 1.25;
      white-space: normal;
      writing-mode: initial;
    }
  }
  .rate {
    min-width: 30px;
    padding: 1px;
  }
  .rate:last-child {
    min-width: 45px;
  }
  .rate button {
    width: 100%;
    height: 26px;
    border-radius: 4px;
    outline-offset: -2px;
    background: color-mix(in oklab, var(--heat-peak) var(--heat), var(--surface));
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
  .rate button:hover {
    box-shadow: inset 0 0 0 1.5px var(--text);
  }
  .isThin {
    color: var(--text-muted);
    font-style: italic;
  }
  p {
    padding: 28px;
    text-align: center;
  }
</style>
