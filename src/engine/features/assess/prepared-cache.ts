import { TogmalError } from '../../../shared/errors.ts';
import { getBankSnapshot, type BankSnapshot } from '../../bank/snapshot.ts';
import { preparePrompts, type AssessAccess, type PreparedPrompt } from './assess.ts';

/** Twice the largest suite. Past it, the cache starts again. */
const MAX_CACHED_PROMPTS = 20_000;

const caches = new WeakMap<BankSnapshot, Map<string, PreparedPrompt>>();

/** `preparePrompts`, memoized until the bank changes, so that fitting an open suite embeds nothing again. */
export async function getPreparedPrompts(
  context: AssessAccess,
  prompts: readonly string[],
  signal?: AbortSignal,
): Promise<PreparedPrompt[]> {
  const snapshot = await getBankSnapshot(context);
  let cache = caches.get(snapshot);
  if (!cache || cache.size > MAX_CACHED_PROMPTS)
    caches.set(snapshot, (cache = new Map<string, PreparedPrompt>()));
  const uncachedPrompts = [...new Set(prompts)].filter((prompt) => !cache.has(prompt));
  let index = 0;
  for await (const prepared of preparePrompts(context, uncachedPrompts)) {
    cache.set(uncachedPrompts[index++], prepared);
    if (signal?.aborted) throw new TogmalError('cancelled', 'Scoring was cancelled.');
  }
  return prompts.map((prompt) => cache.get(prompt) as PreparedPrompt);
}
