<script lang="ts">
  import Database from '@lucide/svelte/icons/database';
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import Progress from '../components/Progress.svelte';
  import { callOperation } from '../rpc/client.ts';
  import { openScreen } from '../state/navigation.svelte.ts';
  import { status } from '../state/status.svelte.ts';
  import { describeBank } from '../text/bank.ts';
  import ModelState from './ModelState.svelte';
</script>

<footer class="row small muted">
  {#if status.bank}
    <button type="button" class="row" onclick={() => openScreen('settings', { section: 'bank' })}>
      <Database size={13} aria-hidden="true" />{describeBank(status.bank)}
    </button>
  {/if}
  {#if status.preset}
    <button type="button" class="row preset" onclick={() => openScreen('workbench')}>
      <SlidersHorizontal size={13} aria-hidden="true" /><span class="truncate">
        Preset: {status.preset.name}
      </span>
    </button>
  {/if}
  <span class="grow"></span>
  <ModelState />
  {#each status.jobs as job (job.id)}
    <Progress
      inline
      status={{ ...job, step: `${job.title}: ${job.step}` }}
      oncancel={() => callOperation('jobs.cancel', { id: job.id })}
    />
  {/each}
</footer>

<style>
  footer {
    grid-column: 1 / -1;
    gap: 18px;
    height: 30px;
    padding: 0 14px;
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
  button {
    flex: none;
    gap: 6px;
    height: 24px;
  }
  button:hover {
    color: var(--text);
  }
  .preset {
    max-width: 220px;
  }
</style>
