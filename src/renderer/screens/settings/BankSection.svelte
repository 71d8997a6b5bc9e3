<script lang="ts">
  import Credits from '../../components/Credits.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import FullBankOffer from '../../components/FullBankOffer.svelte';
  import Tag from '../../components/Tag.svelte';
  import Term from '../../components/Term.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { status } from '../../state/status.svelte.ts';
  import { BANK_NAMES, describeUpdate } from '../../text/bank.ts';
  import { formatCount, formatMegabytes } from '../../text/format.ts';
  import SettingsSection from './SettingsSection.svelte';

  const { bank, bankQuery } = $derived(status);
  const engineStatusQuery = createQuery((options) => callOperation('engine.status', {}, options));
  const downloadBytes = $derived(bank?.downloadBytes ?? 0);
</script>

<SettingsSection id="bank" title="Question bank">
  {#snippet actions()}
    {#if bank}<Tag tone={bank.kind === 'full' ? 'good' : 'text-muted'}>{BANK_NAMES[bank.kind]}</Tag>{/if}
  {/snippet}
  <ErrorNotice error={bankQuery?.error} onretry={bankQuery?.retry} />
  {#if bank?.summary && !bank.update}
    <p class="muted">
      The <Term name="summary">built-in summary</Term> describes {formatCount(
        bank.summary.questions,
        'public question',
      )}
      in {formatCount(bank.summary.groups, 'topic group')}.
    </p>
    <FullBankOffer
      reason="The full bank ({formatMegabytes(
        downloadBytes,
      )} from GitHub) adds the questions themselves, each model’s outcomes, evaluation and tuning."
    />
  {:else if bank}
    <p class="muted">
      {formatCount(bank.questions, 'question')} and {formatCount(bank.outcomes, 'outcome')} from {formatCount(
        bank.models,
        'model',
      )}, kept in <code class="verbatim">{engineStatusQuery.value?.bankFile}</code>
    </p>
    {#if bank.summary}
      <p class="muted">
        The bank has {bank.publicSources.length - (bank.update?.missingSources.length ?? 0)} of the {bank
          .publicSources.length} public sources. The calibrated score still comes from the <Term
          name="summary"
        >
          built-in summary
        </Term>.
      </p>
    {/if}
    {#if bank.update}<FullBankOffer reason={describeUpdate(bank.update)} />{/if}
  {/if}
  <Credits sources={bank?.publicSources ?? []} />
</SettingsSection>
