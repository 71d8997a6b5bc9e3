<script lang="ts">
  import { PUBLISHED_CASES } from '../../../core/suites/published.ts';
  import FullBankOffer from '../../components/FullBankOffer.svelte';
  import Term from '../../components/Term.svelte';
  import { status } from '../../state/status.svelte.ts';
  import { capitalize } from '../../text/format.ts';

  interface Props {
    onpick: (prompt: string) => void;
  }

  const { onpick }: Props = $props();
</script>

<section class="stack" aria-label="Getting started">
  <div>
    <h2>How likely are language models to fail your prompt?</h2>
    <p class="muted">
      ToGMAL compares it with benchmark questions that real models have answered. Nothing that you type leaves
      this computer. It measures <Term name="difficulty">difficulty</Term>, not harm. Type above, or try an
      example.
    </p>
  </div>
  <ul>
    {#each PUBLISHED_CASES as { tags: [kind], prompt } (prompt)}
      <li>
        <button type="button" onclick={() => onpick(prompt)}>
          <span class="muted small">{capitalize(kind)}</span>
          {prompt}
        </button>
      </li>
    {/each}
  </ul>
  {#if status.bank?.kind === 'summary'}
    <FullBankOffer
      reason="For now, scores come from the built-in summary. The full bank adds the real questions behind each score."
    />
  {/if}
</section>

<style>
  section {
    gap: 18px;
    padding-top: 18px;
  }
  h2 {
    margin-bottom: 4px;
    font-size: 17px;
    letter-spacing: -0.01em;
  }
  p {
    max-width: 640px;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(6, 1fr);
    gap: 10px;
  }
  li {
    grid-column: span 2;
  }
  li:nth-child(n + 4) {
    grid-column: span 3;
  }
  button {
    display: flex;
    flex-direction: column;
    gap: 3px;
    width: 100%;
    height: 100%;
    padding: 12px 14px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  button:hover {
    border-color: var(--accent);
  }
</style>
