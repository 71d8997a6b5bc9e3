<!-- @component Selects the bank partition that settings are evaluated on. Hidden until the user has imported rows. -->
<script lang="ts">
  import Select from '../../../components/Select.svelte';
  import type { WorkbenchState } from '../workbench-state.svelte.ts';

  interface Props {
    desk: WorkbenchState;
  }

  const { desk }: Props = $props();
  const PARTITION_OPTIONS = [
    { value: 'public', label: 'Public questions' },
    { value: 'own', label: 'Your own rows' },
  ] as const;
</script>

{#if desk.hasUserRows}
  <Select
    label="Questions"
    labelAt="hidden"
    value={desk.layer}
    choices={PARTITION_OPTIONS}
    onchange={(partition) => (desk.layer = partition)}
  />
{/if}
