<!-- @component Marks an endpoint or a model whose prompts leave this computer. -->
<script lang="ts">
  import Cloud from '@lucide/svelte/icons/cloud';
  import Tag from '../../../components/Tag.svelte';
</script>

<Tag tone="warning"><Cloud size={12} aria-hidden="true" />Remote</Tag>
