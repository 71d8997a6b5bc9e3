import { callOperation } from '../rpc/client.ts';
import { LatestTask } from './latest-task.svelte.ts';
import { showToast } from './toasts.svelte.ts';

/** The single download task, shared by every component that offers the download. */
export const bankDownload = new LatestTask<unknown>();

export function downloadBank(): void {
  void bankDownload.run(async (options) => {
    await callOperation('bank.fetch', {}, options);
    showToast('The full bank is ready, and scores now come from it.');
  });
}
