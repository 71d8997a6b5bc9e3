<!-- @component One bank question, with its answer key and each model's outcome. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Minus from '@lucide/svelte/icons/minus';
  import X from '@lucide/svelte/icons/x';
  import { callOperation } from '../rpc/client.ts';
  import { openScreen } from '../state/navigation.svelte.ts';
  import { createQuery } from '../state/query.svelte.ts';
  import { formatCount, formatPercent, formatScore } from '../text/format.ts';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import Loaded from './Loaded.svelte';
  import Tag from './Tag.svelte';
  import Term from './Term.svelte';

  interface Props {
    id: number;
    onclose: () => void;
  }

  const { id, onclose }: Props = $props();
  const questionQuery = createQuery((options) => callOperation('bank.question', { id }, options));

  function getOutcomeStyle(score: number) {
    if (score === 1) return { icon: Check, color: 'var(--good)', text: 'passed' };
    if (score === 0) return { icon: X, color: 'var(--danger)', text: 'failed' };
    return { icon: Minus, color: 'var(--warning)', text: `${formatPercent(score)} right` };
  }

  function openInAssess() {
    if (questionQuery.value) openScreen('assess', { prompt: questionQuery.value.prompt });
    onclose();
  }
</script>

<Dialog title="Question" width="720px" {onclose}>
  <Loaded from={questionQuery}>
    {#snippet children({
      prompt,
      source,
      domain,
      subject,
      answer,
      difficulty,
      successRate,
      modelsTested,
      outcomes,
    })}
      <p class="row wrap">
        <Tag>{source}</Tag>
        <Tag>{domain}</Tag>
        {#if subject && subject !== domain}<Tag>{subject}</Tag>{/if}
        <span class="grow"></span>
        <span class="muted">
          <Term name={modelsTested === 0 ? 'guess' : 'difficulty'} focusable={false} />
        </span>
        <strong class="number">{formatScore(difficulty)}</strong>
      </p>
      <p class="prompt verbatim">{prompt}</p>
      {#if answer}<p class="verbatim"><span class="muted">Answer key:</span> {answer}</p>{/if}
      <h3>
        {formatPercent(successRate)} right{outcomes.length > 0
          ? `, over ${formatCount(outcomes.length, 'model')}`
          : ''}
      </h3>
      <ul aria-label="Each model’s outcome">
        {#each outcomes as { model, score } (model)}
          {const outcomeStyle = $derived(getOutcomeStyle(score))}
          <li class="row">
            <outcomeStyle.icon size={15} color={outcomeStyle.color} aria-hidden="true" />
            <span class="grow truncate">{model}</span>
            <span class="small" style:color={outcomeStyle.color}>{outcomeStyle.text}</span>
          </li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
  {#snippet actions()}<Button onclick={openInAssess}>Open in Assess</Button>{/snippet}
</Dialog>

<style>
  .prompt {
    padding: 12px 14px;
    border-radius: var(--radius);
    background: var(--page);
  }
  ul {
    columns: 2;
    column-gap: 32px;
    margin-top: -8px;
  }
  li {
    padding: 4px 0;
    border-bottom: 1px solid var(--border);
    break-inside: avoid;
  }
</style>
