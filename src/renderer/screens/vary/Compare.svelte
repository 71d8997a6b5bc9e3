<script lang="ts">
  import { getScorerDefinition, SCORERS } from '../../../core/scoring/scorers/index.ts';
  import { isChangedSegment } from '../../../core/variations/prompt-diff.ts';
  import Card from '../../components/Card.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import RiskBadge from '../../components/RiskBadge.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { capitalize, formatChange, formatScore } from '../../text/format.ts';
  import DiffText from './DiffText.svelte';
  import PromptField from './PromptField.svelte';

  interface Props {
    first: string;
    second: string;
  }

  let { first = $bindable(), second = $bindable() }: Props = $props();

  const SIDES = ['first', 'second'] as const;
  const EXCERPT_LENGTH = 120;

  const query = createQuery(
    (options) =>
      first.trim() && second.trim() && first !== second
        ? callOperation('variations.compare', { first, second }, options)
        : null,
    ['bank', 'presets', 'preset-choices'],
  );

  const formatExcerpt = (text: string) =>
    `“${text.trim().slice(0, EXCERPT_LENGTH)}${text.trim().length > EXCERPT_LENGTH ? '…' : ''}”`;

  function describeChange(removed: string, added: string): string {
    if (!removed.trim()) return added.trim() ? `Adding ${formatExcerpt(added)}` : 'Changing the spacing';
    return added.trim()
      ? `Changing ${formatExcerpt(removed)} to ${formatExcerpt(added)}`
      : `Removing ${formatExcerpt(removed)}`;
  }
</script>

<div class="sides">
  <PromptField label="First prompt" bind:value={first} />
  <PromptField label="Second prompt" bind:value={second} />
</div>
<Loaded from={query} step="Comparing the prompts">
  {#snippet children(comparison)}
    {#if !comparison}
      <EmptyState
        title="Write two different prompts"
        text="Edit or replace the second prompt to see which words move each score."
      />
    {:else}
      {const { segments, changes } = $derived(comparison)}
      {const changeCount = $derived(segments.filter(isChangedSegment).length)}
      <div class="sides">
        {#each SIDES as side (side)}
          {const { verdict, explanation } = $derived(comparison[side])}
          <Card title={capitalize(side)}>
            {#snippet actions()}
              <RiskBadge risk={verdict.risk} unknown={verdict.unfamiliar} neutral={verdict.caution.raised} />
            {/snippet}
            <!-- svelte-ignore a11y_no_noninteractive_tabindex (a scrollable region needs keyboard focus) -->
            <p class="text verbatim grow" tabindex="0"><DiffText {segments} {side} /></p>
            <p class="muted">{verdict.text}</p>
            {#if explanation?.words.length}
              <details class="muted small">
                <summary>Words that move its calibrated score</summary>
                {explanation.words.map(({ word, effect }) => `${word} ${formatChange(effect, 3)}`).join(', ')}
              </details>
            {/if}
          </Card>
        {/each}
      </div>
      <Card
        title="What moved each score"
        note={changeCount > 1
          ? `${changes.length < changeCount ? `The ${changes.length} longest of ${changeCount} changes. ` : ''}Each change is applied alone, so they need not add up.`
          : undefined}
        flush
      >
        <table>
          <thead>
            <tr>
              <th><span class="visually-hidden">Prompt or change</span></th>
              {#each SCORERS as scorer (scorer)}<th class="number">
                  {getScorerDefinition(scorer).label}
                </th>{/each}
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row"><strong>First</strong></th>
              {#each SCORERS as scorer (scorer)}
                <td class="number"><strong>{formatScore(comparison.first[scorer].score, 3)}</strong></td>
              {/each}
            </tr>
            {#each changes as change, index (index)}
              <tr>
                <th scope="row" class="change">{describeChange(change.first, change.second)}</th>
                {#each SCORERS as scorer (scorer)}<td class="number">
                    {formatChange(change.effects[scorer], 3)}
                  </td>{/each}
              </tr>
            {/each}
            <tr>
              <th scope="row"><strong>Second</strong></th>
              {#each SCORERS as scorer (scorer)}
                <td class="number">
                  <strong>{formatScore(comparison.second[scorer].score, 3)}</strong>
                </td>
              {/each}
            </tr>
          </tbody>
        </table>
      </Card>
    {/if}
  {/snippet}
</Loaded>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--gap);
  }
  .text {
    max-height: 180px;
    overflow: auto;
  }
  .change {
    overflow-wrap: anywhere;
  }
  thead .number {
    width: 116px;
  }
</style>
