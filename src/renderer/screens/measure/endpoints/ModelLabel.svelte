<script lang="ts">
  import RemoteTag from './RemoteTag.svelte';

  interface Props {
    model: { label: string; isRemote: boolean };
  }

  const { model }: Props = $props();
</script>

<span class="row">
  <bdi class="truncate" title={model.label}>{model.label}</bdi>
  {#if model.isRemote}<RemoteTag />{/if}
</span>
