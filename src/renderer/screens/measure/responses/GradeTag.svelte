<!-- @component The grade of one response, or the counts of several. -->
<script lang="ts">
  import type { GradeCounts } from '../../../../engine/features/measure/counts.ts';
  import Tag from '../../../components/Tag.svelte';

  const { passed, failed, ungraded }: GradeCounts = $props();
  const gradedCount = $derived(passed + failed);
</script>

{#if gradedCount === 1}
  <Tag tone={passed ? 'good' : 'danger'}>{passed ? 'Passed' : 'Failed'}</Tag>
{:else if gradedCount > 1}
  <Tag tone={failed === 0 ? 'good' : passed === 0 ? 'danger' : 'warning'}>
    {passed} of {gradedCount} passed
  </Tag>
{/if}
{#if ungraded > 0}
  <Tag>{gradedCount + ungraded === 1 ? 'Ungraded' : `${ungraded} ungraded`}</Tag>
{:else if gradedCount === 0}<span class="muted small">Not asked yet</span>{/if}
