<script lang="ts">
  import Field from '../../components/Field.svelte';

  interface Props {
    label: string;
    value: string;
  }

  let { label, value = $bindable() }: Props = $props();
</script>

<Field {label}><textarea bind:value dir="auto" spellcheck="false"></textarea></Field>

<style>
  textarea {
    min-height: var(--control-height);
    max-height: 112px;
    padding-block: 4px;
    field-sizing: content;
    resize: none;
  }
</style>
