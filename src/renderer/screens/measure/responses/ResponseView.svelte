<!-- @component One response as plain text, with its grade. While it has focus, P and F grade it. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import type { ResponseAgreement } from '../../../../engine/features/measure/agreement.ts';
  import type { StoredResponse } from '../../../../engine/features/measure/response-store.ts';
  import Button from '../../../components/Button.svelte';
  import { formatPercent } from '../../../text/format.ts';
  import ModelLabel from '../endpoints/ModelLabel.svelte';
  import { getGradeForKey, type UserGrade } from './grade-keys.ts';
  import GradeTag from './GradeTag.svelte';

  interface Props {
    model: { label: string; isRemote: boolean };
    /** `grade` is undefined while the text is streaming. */
    response: Pick<StoredResponse, 'text' | 'reasoning' | 'sample'> &
      Partial<StoredResponse & ResponseAgreement>;
    sampleCount: number;
    /** Called with null to return to the grader's grade. */
    ongrade?: (grade: UserGrade | null) => void;
  }

  const { model, response, sampleCount, ongrade }: Props = $props();
  const { text, reasoning, sample, grade, reason, isCorrected, wrongProbability, selfAgreement } =
    $derived(response);
  const canGrade = $derived(ongrade !== undefined && text !== '' && !response.error);

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const keyGrade = getGradeForKey(event);
    if (!keyGrade || !canGrade) return;
    const { currentTarget } = event;
    const views = [...(currentTarget.closest('[data-responses]')?.querySelectorAll('article') ?? [])];
    views[views.indexOf(currentTarget) + 1]?.focus();
    ongrade?.(keyGrade);
  }
</script>

{#snippet gradeButton(value: UserGrade)}
  <Button
    small
    icon={value === 'pass' ? Check : X}
    aria-keyshortcuts={value === 'pass' ? 'P' : 'F'}
    aria-pressed={Boolean(isCorrected) && grade === value}
    onclick={() => ongrade?.(isCorrected && grade === value ? null : value)}
  >
    {value === 'pass' ? 'Pass' : 'Fail'}
  </Button>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<article class="stack tight" tabindex="0" aria-label="Response of {model.label}" {onkeydown}>
  <header class="row">
    <strong class="grow"><ModelLabel {model} /></strong>
    {#if sampleCount > 1}<span class="muted small number">Sample {sample + 1}</span>{/if}
    {#if grade}
      <GradeTag
        passed={Number(grade === 'pass')}
        failed={Number(grade === 'fail')}
        ungraded={Number(grade === 'ungraded')}
      />
    {/if}
  </header>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="text" tabindex={text.length + reasoning.length > 200 ? 0 : undefined}>
    {#if reasoning}
      <details class="muted small" open={!text}>
        <summary>Reasoning</summary>
        <p class="verbatim">{reasoning}</p>
      </details>
    {/if}
    <p class={['verbatim', { muted: !text }]}>{text || (grade ? 'No text.' : 'Waiting…')}</p>
  </div>
  {#if grade}
    <p class="muted small verbatim">{isCorrected ? `Graded by you. ${reason}` : reason}</p>
  {/if}
  {#if grade === 'ungraded' && typeof wrongProbability === 'number'}
    <p class="small">From the other models’ answers, {formatPercent(wrongProbability)} likely to be wrong.</p>
  {/if}
  {#if sampleCount > 1 && selfAgreement && selfAgreement.total > 1 && selfAgreement.same > 0}
    <p class="muted small">
      {selfAgreement.same} of this model’s {selfAgreement.total} answers say the same.
    </p>
  {/if}
  {#if canGrade}<div class="row">{@render gradeButton('pass')}{@render gradeButton('fail')}</div>{/if}
</article>

<style>
  article {
    padding: 9px 12px 11px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  article:focus {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  .text {
    flex: 1 1 auto;
    max-height: 220px;
    overflow: auto;
  }
</style>
