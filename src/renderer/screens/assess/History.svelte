<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { HistoryEntry } from '../../../engine/features/history/history.ts';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import RiskBadge from '../../components/RiskBadge.svelte';
  import SearchBox from '../../components/SearchBox.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { BANK_NAMES } from '../../text/bank.ts';
  import { formatCount, formatDateTime, formatRatedScore } from '../../text/format.ts';
  import { removeFromHistory } from './history.svelte.ts';

  interface Props {
    entries: readonly HistoryEntry[];
    current: string;
    onpick: (prompt: string) => void;
  }

  const { entries, current, onpick }: Props = $props();
  let isConfirming = $state(false);
  let search = $state('');

  const settingsQuery = createQuery(
    (options) => callOperation('history.settings', {}, options),
    ['history-settings'],
  );
  const isEnabled = $derived(settingsQuery.value?.enabled ?? true);
  const searchQuery = createQuery(
    (options) => (search ? callOperation('history.list', { search }, options) : undefined),
    ['history'],
  );
  const shownEntries = $derived(search ? (searchQuery.value ?? entries) : entries);

  async function clearHistory() {
    await removeFromHistory(current.trim());
    search = '';
    isConfirming = false;
  }
</script>

<Card title="History" flush fill>
  {#snippet actions()}
    <Button small variant="quiet" onclick={() => callOperation('history.settings', { enabled: !isEnabled })}>
      {isEnabled ? 'Turn off' : 'Turn on'}
    </Button>
    {#if entries.length > 0}<Button small variant="quiet" onclick={() => (isConfirming = true)}>
        Clear
      </Button>{/if}
  {/snippet}
  {#if !isEnabled}
    <p class="empty muted">The history is off: new prompts are not kept.</p>
  {:else if entries.length === 0}
    <p class="empty muted">Prompts that you score are kept here.</p>
  {/if}
  {#if entries.length > 1 || search}
    <div class="search row"><SearchBox label="Search the history" bind:value={search} /></div>
    {#if shownEntries.length === 0}<p class="empty muted">No prompt matches.</p>{/if}
  {/if}
  <ul>
    {#each shownEntries as entry (entry.id)}
      {const { prompt, at: timestamp, verdict, preset, bank } = $derived(entry)}
      <li class={['row', { current: prompt === current.trim() }]}>
        <button
          type="button"
          class="entry grow"
          title="{formatDateTime(timestamp)} · preset {preset}"
          onclick={() => onpick(prompt)}
        >
          <bdi class="truncate">{prompt.slice(0, 200)}</bdi>
          <span class="row small muted">
            <RiskBadge risk={verdict.risk} unknown={verdict.unfamiliar} />
            <span class="number">{formatRatedScore(verdict.score)}</span>
            <span class="truncate">{BANK_NAMES[bank]}</span>
          </span>
        </button>
        <span class="remove">
          <Button
            small
            variant="quiet"
            icon={X}
            label="Remove from the history"
            onclick={() => removeFromHistory(current.trim(), entry)}
          />
        </span>
      </li>
    {/each}
  </ul>
</Card>

{#if isConfirming}
  <Dialog
    title="Clear the history?"
    width="380px"
    onclose={() => (isConfirming = false)}
    onsubmit={clearHistory}
  >
    <p>This removes {formatCount(entries.length, 'prompt')} and cannot be undone.</p>
    {#snippet actions()}
      <Button onclick={() => (isConfirming = false)}>Cancel</Button>
      <Button variant="danger" type="submit">Clear the history</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .empty {
    padding: 0 16px 16px;
  }
  .search {
    padding: 0 16px 12px;
  }
  ul {
    overflow: auto;
  }
  li {
    gap: 0;
    padding-right: 8px;
    border-top: 1px solid var(--border);
    content-visibility: auto;
    contain-intrinsic-height: 60px;
  }
  li:hover,
  .current {
    background: var(--page);
  }
  .entry {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
    padding: 8px 0 9px 16px;
    outline-offset: -2px;
  }
  li:not(:hover, :focus-within) .remove {
    opacity: 0;
  }
</style>
