<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import X from '@lucide/svelte/icons/x';
  import Button from '../components/Button.svelte';
  import { type Toast, toasts } from '../state/toasts.svelte.ts';

  function runToastAction(toast: Toast) {
    toasts.dismiss(toast);
    toast.action?.run();
  }

  /** Reopening the popover moves it above any dialog that has since entered the top layer. */
  function raisePopover(section: HTMLElement) {
    if (toasts.list.length > 0) section.hidePopover();
    section.showPopover();
  }
</script>

<section
  popover="manual"
  {@attach raisePopover}
  class="stack tight"
  aria-label="Notifications"
  aria-live="polite"
>
  {#each toasts.list as toast (toast)}
    {const Icon = $derived(toast.isError ? CircleAlert : CircleCheck)}
    <div class="toast row" role={toast.isError ? 'alert' : undefined}>
      <Icon size={17} color="var(--{toast.isError ? 'danger' : 'good'})" aria-hidden="true" />
      <p class="grow verbatim">{toast.message}</p>
      {#if toast.action}<Button small onclick={() => runToastAction(toast)}>{toast.action.label}</Button>{/if}
      <Button small variant="quiet" icon={X} label="Dismiss" onclick={() => toasts.dismiss(toast)} />
    </div>
  {/each}
</section>

<style>
  section {
    inset: auto 18px 42px auto;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: inherit;
    align-items: flex-end;
  }
  .toast {
    max-width: 480px;
    padding: 9px 9px 9px 13px;
    border: 1px solid var(--border);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
</style>
