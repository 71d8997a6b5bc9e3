import type { HistoryEntry } from '../../../engine/features/history/history.ts';
import { callOperation } from '../../rpc/client.ts';
import { createQuery } from '../../state/query.svelte.ts';

const DEBOUNCE_MS = 2000;

/** The prompt that was being assessed when it was removed. It is not recorded again until another is scored. */
let suppressedPrompt: string | undefined;
let pendingAddition: Promise<unknown> | undefined;

/** Removes `entry`, or every entry. `currentPrompt` may still be waiting to be recorded. */
export async function removeFromHistory(currentPrompt: string, entry?: HistoryEntry): Promise<void> {
  if (entry === undefined || entry.prompt === currentPrompt) suppressedPrompt = currentPrompt;
  await Promise.allSettled([pendingAddition]);
  await callOperation('history.clear', { id: entry?.id });
}

/** Adds the scored prompt to the history once it has been unchanged for `DEBOUNCE_MS`. */
export function trackHistory(getScoredPrompt: () => string | undefined): {
  readonly entries: HistoryEntry[];
} {
  const historyQuery = createQuery((options) => callOperation('history.list', {}, options), ['history']);
  const prompt = $derived(getScoredPrompt());

  async function addEntry(text: string) {
    if (text !== suppressedPrompt) await (pendingAddition = callOperation('history.add', { prompt: text }));
  }

  $effect(() => {
    if (prompt === undefined) return;
    if (prompt !== suppressedPrompt) suppressedPrompt = undefined;
    const timer = setTimeout(addEntry, DEBOUNCE_MS, prompt);
    return () => clearTimeout(timer);
  });

  return {
    get entries() {
      return historyQuery.value ?? [];
    },
  };
}
