<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Button from '../../components/Button.svelte';
  import { showToast } from '../../state/toasts.svelte.ts';

  interface Props {
    label: string;
    text: string;
  }

  const { label, text }: Props = $props();

  async function copyToClipboard() {
    await navigator.clipboard.writeText(text);
    showToast(`${label} copied.`);
  }
</script>

<figure aria-label={label}>
  <pre>{text}</pre>
  <span><Button small icon={Copy} onclick={copyToClipboard}>Copy</Button></span>
</figure>

<style>
  figure {
    position: relative;
  }
  pre {
    padding-right: 84px;
  }
  span {
    position: absolute;
    top: 8px;
    right: 8px;
  }
</style>
