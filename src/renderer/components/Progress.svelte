<script lang="ts">
  import type { JobStatus } from '../../shared/progress.ts';
  import { formatDuration, formatPercent } from '../text/format.ts';
  import Button from './Button.svelte';

  interface Props {
    /** Undefined until the job's first progress event. */
    status: Partial<JobStatus> | undefined;
    /** On one line, as in the status bar. */
    inline?: boolean;
    oncancel?: () => void;
  }

  const { status, inline = false, oncancel }: Props = $props();
  const step = $derived(status?.step ?? 'Starting');
  const fraction = $derived(status?.total ? (status.done ?? 0) / status.total : undefined);
</script>

<div class={['progress', { inline }]}>
  <span class="step truncate">{step}</span>
  <div
    class="track"
    role="progressbar"
    aria-label={step}
    aria-valuenow={fraction === undefined ? undefined : Math.round(fraction * 100)}
  >
    <div class={{ unknown: fraction === undefined }} style:width="{(fraction ?? 0.3) * 100}%"></div>
  </div>
  <span class="figures number muted">
    {#if fraction !== undefined}{formatPercent(fraction)}{/if}
    {#if status?.secondsLeft}· {formatDuration(status.secondsLeft)} left{/if}
  </span>
  {#if oncancel}
    <span class="cancel">
      <Button small variant={inline ? 'quiet' : 'normal'} onclick={oncancel}>Cancel</Button>
    </span>
  {/if}
</div>

<style>
  .progress {
    display: grid;
    grid-template: 'step figures cancel' 'track track cancel' / minmax(0, 1fr) auto auto;
    align-items: center;
    gap: 5px 0;
    width: 100%;
    text-align: left;
  }
  .inline {
    grid-template: 'step track figures cancel' / minmax(0, auto) 90px auto auto;
    gap: 8px;
    width: auto;
    min-width: 0;
  }
  .step {
    grid-area: step;
  }
  .figures {
    grid-area: figures;
  }
  .cancel {
    grid-area: cancel;
  }
  .progress:not(.inline) .cancel {
    margin-left: 14px;
  }
  .track {
    grid-area: track;
    height: 5px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--hover);
  }
  .track div {
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }
  .unknown {
    animation: sweep 1.4s ease-in-out infinite;
  }
  @keyframes sweep {
    from {
      translate: -100%;
    }
    to {
      translate: 340%;
    }
  }
</style>
