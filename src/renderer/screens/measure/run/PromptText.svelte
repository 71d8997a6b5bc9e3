<script lang="ts">
  interface Props {
    prompt: string;
    answer: string | null;
  }

  const { prompt, answer }: Props = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="stack tight" tabindex="0" role="group" aria-label="Prompt and expected answer">
  <p class="verbatim">{prompt}</p>
  {#if answer}<p class="verbatim"><span class="muted">Expected:</span> <strong>{answer}</strong></p>{/if}
</div>

<style>
  div {
    flex: none;
    max-height: 200px;
    padding: 9px 12px;
    overflow: auto;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
