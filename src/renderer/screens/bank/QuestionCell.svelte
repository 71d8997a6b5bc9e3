<!-- @component A row's text, above its source and domain. -->
<script lang="ts">
  import Tag from '../../components/Tag.svelte';
  import { formatCount } from '../../text/format.ts';
  import type { Explorer } from './explorer.svelte.ts';

  interface Props {
    explorer: Explorer;
    row: number;
  }

  const { explorer, row }: Props = $props();
  const excerpt = $derived(explorer.texts.getExcerpt(row));
  const { ids, questions: questionCounts, sources, source, domains, domain } = $derived(explorer.catalog);
  /**
   * A topic group's label ends in its keywords, after ": ". Only those go on the first line; the rest is shown
   * on the second.
   */
  const groupSizeText = $derived(ids[row] < 0 ? `${formatCount(questionCounts[row], 'question')} · ` : '');
  const getKeywords = (label: string) => (label.includes(': ') ? label.split(': ').at(-1) : 'No keywords');
  const text = $derived(excerpt && groupSizeText ? getKeywords(excerpt.text) : excerpt?.text);
</script>

<p class="truncate"><bdi>{text ?? '…'}</bdi></p>
<p class="truncate muted small">
  {groupSizeText}<bdi>{sources[source[row]]}</bdi> · <bdi>{domains[domain[row]]}</bdi>
  {#if excerpt?.isGuess}<Tag tone="warning">Guess</Tag>{/if}
</p>

<style>
  p {
    line-height: 1.3;
  }
</style>
