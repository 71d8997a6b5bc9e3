<!-- @component A model's readable name, above the evidence that its ability rests on. -->
<script lang="ts">
  import { status } from '../state/status.svelte.ts';
  import { describeModelEvidence } from '../text/models.ts';

  interface Props {
    name: string;
  }

  const { name }: Props = $props();
  const model = $derived(status.bank?.abilities.find((candidate) => candidate.name === name));
  const evidence = $derived(model && describeModelEvidence(model, status.bank?.publicSources ?? []));
</script>

<p class="truncate" title={name}><bdi>{model?.label ?? name}</bdi></p>
<p class="truncate muted small" title={evidence}>{evidence}</p>

<style>
  p {
    line-height: 1.35;
  }
</style>
