import { describeSafetyCopies } from '../../shared/backup-contents.ts';
import { onEngineEvent } from '../rpc/client.ts';
import { openScreen } from './navigation.svelte.ts';
import { status } from './status.svelte.ts';
import { showToast } from './toasts.svelte.ts';

/** Editing a suite also erases text, so the notice is not repeated within this interval. */
const MIN_INTERVAL_MS = 10 * 60_000;

/** Shows a toast when text is erased while safety copies exist. Returns an unsubscribe function. */
export function watchSafetyCopies(): () => void {
  let shownAtMs = -Infinity;
  return onEngineEvent((event) => {
    if (event.type !== 'text-erased' || event.safetyCopies.length === 0) return;
    // A restore names its safety copy itself.
    if (status.jobs.some(({ operation }) => operation === 'backup.restore')) return;
    if (performance.now() - shownAtMs < MIN_INTERVAL_MS) return;
    shownAtMs = performance.now();
    showToast(describeSafetyCopies(event.safetyCopies), {
      label: 'Review',
      run: () => openScreen('settings', { section: 'privacy' }),
    });
  });
}
