<!-- @component Confirms a change to the bank, shows the job's progress, and closes when the job succeeds. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Progress from '../../components/Progress.svelte';
  import { LatestTask, type Task } from '../../state/latest-task.svelte.ts';
  import { showToast } from '../../state/toasts.svelte.ts';

  interface Props {
    title: string;
    /** Label of the button that starts `task`. */
    verb: string;
    isDangerous?: boolean;
    disabled?: boolean;
    /** Resolves to the success message, which is shown as a toast. */
    task: Task<string>;
    onclose: () => void;
    children: Snippet;
  }

  const { title, verb, isDangerous = false, disabled = false, task, onclose, children }: Props = $props();
  const job = new LatestTask<string>();
  $effect(() => job.cancel);

  async function startJob() {
    const successMessage = await job.run(task);
    if (successMessage === undefined) return;
    showToast(successMessage);
    onclose();
  }
</script>

<Dialog {title} {onclose}>
  {@render children()}
  <ErrorNotice error={job.error} />
  {#if job.isLoading}<Progress status={job.progress} />{/if}
  {#snippet actions()}
    <Button onclick={onclose}>Cancel</Button>
    <Button
      variant={isDangerous ? 'danger' : 'primary'}
      disabled={disabled || job.isLoading}
      onclick={startJob}
    >
      {verb}
    </Button>
  {/snippet}
</Dialog>
