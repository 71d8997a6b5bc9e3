<!-- @component Inline offer to download or update the full bank, with the download's progress or error. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { callOperation } from '../rpc/client.ts';
  import { bankDownload, downloadBank } from '../state/bank-download.ts';
  import { status } from '../state/status.svelte.ts';
  import Button from './Button.svelte';
  import Notice from './Notice.svelte';
  import Progress from './Progress.svelte';

  interface Props {
    /** One sentence that explains what the full bank enables in this context. */
    reason: string;
  }

  const { reason }: Props = $props();
  const job = $derived(status.jobs.find(({ operation }) => operation === 'bank.fetch'));
  const isRunning = $derived(job !== undefined || bankDownload.isLoading);
  const downloadError = $derived(isRunning ? undefined : bankDownload.error);
  const [headline, detailsTitle, ...details] = $derived((downloadError?.message ?? '').split('\n'));
  const actionLabel = $derived.by(() => {
    if (downloadError) return 'Try again';
    if (status.bank?.kind === 'full') return 'Update the bank';
    return status.bank?.update ? 'Download the rest' : 'Download the full bank';
  });
</script>

<Notice tone={downloadError ? 'danger' : 'accent'}>
  {#if isRunning}
    <Progress
      status={job}
      oncancel={() => (job ? callOperation('jobs.cancel', { id: job.id }) : bankDownload.cancel())}
    />
  {:else if downloadError}
    <p class="verbatim">{headline}</p>
    {#if detailsTitle}
      <details>
        <summary>{detailsTitle.replace(/:$/, '')}</summary>
        <p class="verbatim small">{details.join('\n')}</p>
      </details>
    {/if}
  {:else}
    <p>{reason}</p>
    <p class="muted small">
      It takes about 15 minutes on two cores. Each source is usable as soon as it arrives.
    </p>
  {/if}
  {#snippet actions()}
    {#if !isRunning}
      <Button variant="primary" icon={Download} onclick={downloadBank}>
        {actionLabel}
      </Button>
    {/if}
  {/snippet}
</Notice>
