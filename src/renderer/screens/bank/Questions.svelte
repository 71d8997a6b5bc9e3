<script lang="ts">
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import FullBankOffer from '../../components/FullBankOffer.svelte';
  import type { Explorer } from './explorer.svelte.ts';
  import Filters from './Filters.svelte';
  import MapCard from './map/MapCard.svelte';
  import QuestionTable from './QuestionTable.svelte';

  interface Props {
    explorer: Explorer;
  }

  const { explorer }: Props = $props();
  let showsMap = $state(true);
  $effect(() => {
    if (explorer.shouldCenterOnPrompt) showsMap = true;
  });
</script>

{#if explorer.bank?.kind === 'summary'}
  <FullBankOffer
    reason="The built-in summary holds topic groups. The public questions themselves are in the full bank."
  />
{/if}
<Filters {explorer} />
<ErrorNotice error={explorer.matches.error} onretry={explorer.matches.retry} />
<div class={['panes', { showsMap }]}>
  {#if showsMap}<MapCard {explorer} />{/if}
  <QuestionTable {explorer} bind:showsMap />
</div>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    gap: var(--gap);
    min-height: 300px;
  }
  .showsMap {
    grid-template-columns: minmax(0, 1fr) minmax(min(520px, 58%), 1fr);
  }
</style>
