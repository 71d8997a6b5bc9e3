<!-- @component Compares an import with its source's earlier outcomes, and chooses between replacing and averaging. -->
<script lang="ts">
  import type { ImportCounts } from '../../../engine/features/importing/store/plan-import.ts';
  import Notice from '../../components/Notice.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { formatCount } from '../../text/format.ts';

  interface Props {
    counts: ImportCounts;
    rerun: boolean;
  }

  let { counts, rerun = $bindable() }: Props = $props();
  const { newOutcomes, changedOutcomes, unchangedOutcomes } = $derived(counts);
  const CHOICES = [
    { value: false, label: 'Replace them' },
    { value: true, label: 'Average as a rerun' },
  ];
</script>

{#if changedOutcomes + unchangedOutcomes > 0}
  <Notice>
    <div class="row wrap">
      <p class="grow">
        Compared with this source’s outcomes: {formatCount(newOutcomes)} new, {formatCount(changedOutcomes)} changed,
        {formatCount(unchangedOutcomes)} unchanged.
      </p>
      <Tabs label="Earlier outcomes" bind:value={rerun} choices={CHOICES} />
    </div>
  </Notice>
{/if}
