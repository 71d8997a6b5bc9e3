<!-- @component Lists the merges of model names, and undoes them. -->
<script lang="ts">
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import ErrorNotice from '../../../components/ErrorNotice.svelte';
  import Progress from '../../../components/Progress.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { LatestTask } from '../../../state/latest-task.svelte.ts';
  import { status } from '../../../state/status.svelte.ts';

  interface Props {
    onclose: () => void;
  }

  const { onclose }: Props = $props();
  const unmergeTask = new LatestTask<unknown>();
  const merges = $derived(status.bank?.merges ?? []);

  const unmergeModel = (model: string) =>
    unmergeTask.run((options) => callOperation('models.unmerge', { model }, options));
</script>

<Dialog title="Merged models" width="620px" {onclose}>
  {#if merges.length > 0}
    <p class="muted">Undoing a merge gives the model its own outcomes back.</p>
    <table>
      <thead><tr><th>Model</th><th>Merged into</th><td></td></tr></thead>
      <tbody>
        {#each merges as { from, into } (from)}
          <tr>
            <td class="verbatim"><bdi>{from}</bdi></td>
            <td class="verbatim"><bdi>{into}</bdi></td>
            <td class="number">
              <Button
                small
                aria-label="Undo the merge of {from}"
                disabled={unmergeTask.isLoading}
                onclick={() => unmergeModel(from)}
              >
                Undo
              </Button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <p>No models are merged.</p>
  {/if}
  <ErrorNotice error={unmergeTask.error} />
  {#if unmergeTask.isLoading}<Progress status={unmergeTask.progress} />{/if}
  {#snippet actions()}<Button onclick={onclose}>Done</Button>{/snippet}
</Dialog>
