<script lang="ts">
  import type { Neighbor } from '../../core/scoring/assessment.ts';
  import Dialog from './Dialog.svelte';
  import FullBankOffer from './FullBankOffer.svelte';
  import Term from './Term.svelte';
  import { status } from '../state/status.svelte.ts';
  import { formatPercent } from '../text/format.ts';

  interface Props {
    group: Pick<Neighbor, 'text' | 'difficulty'>;
    onclose: () => void;
  }

  const { group, onclose }: Props = $props();

  $effect(() => {
    if (status.bank?.kind === 'full') onclose();
  });
</script>

<Dialog title="Topic group" width="620px" {onclose}>
  <p>
    <strong>{group.text}</strong><br />
    On average, {formatPercent(group.difficulty)} of models fail these questions. The
    <Term name="summary" focusable={false}>built-in summary</Term> holds only such figures.
  </p>
  <FullBankOffer reason="The questions themselves, and each model’s outcome on them, are in the full bank." />
</Dialog>
