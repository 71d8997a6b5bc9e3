<script lang="ts">
  import { OBJECTIVE_NAMES, OBJECTIVES, type ObjectiveName } from '../../../core/tuning/objectives.ts';
  import { buildChoices } from '../../components/choice.ts';
  import Select from '../../components/Select.svelte';

  interface Props {
    label: string;
    objective: ObjectiveName;
  }

  let { label, objective = $bindable() }: Props = $props();
</script>

<Select
  {label}
  width="140px"
  bind:value={objective}
  choices={buildChoices(OBJECTIVE_NAMES, (name) => OBJECTIVES[name].label)}
/>
