<!-- @component Shows `error` with a recovery action. Renders nothing if `error` is undefined. -->
<script lang="ts">
  import type { ErrorData } from '../../shared/errors.ts';
  import Button from './Button.svelte';
  import FullBankOffer from './FullBankOffer.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    error: ErrorData | undefined;
    onretry?: () => void;
  }

  const { error, onretry }: Props = $props();
</script>

{#if error?.code === 'needs-full-bank'}
  <FullBankOffer reason={error.message} />
{:else if error}
  <Notice tone="danger">
    <p class="verbatim">{error.message}</p>
    {#snippet actions()}
      {#if onretry && error.code !== 'invalid-input'}<Button small onclick={onretry}>Try again</Button>{/if}
    {/snippet}
  </Notice>
{/if}
