import { rescoreSuite, type PreparedPrompt } from '../../../../core/suites/rescore.ts';
import { onEngineEvent, callOperation } from '../../../rpc/client.ts';
import { createQuery } from '../../../state/query.svelte.ts';
import type { WorkbenchState } from '../workbench-state.svelte.ts';

/** Prompts per `assess.prepare` call; small, so that a request from Assess is not queued behind a long batch. */
const PREPARE_BATCH_SIZE = 25;

export type LiveSuite = ReturnType<typeof createLiveSuite>;

/**
 * The open suite, rescored reactively with the slider settings. The engine is called only for an uncached prompt
 * or after the bank changes.
 */
export function createLiveSuite(workbench: WorkbenchState) {
  const list = createQuery(
    (options) => callOperation('suites.list', {}, options),
    ['suites', 'suite-choices'],
  );

  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Only the query below reads it.
  const createCache = () => new Map<string, PreparedPrompt>();
  let cache = createCache();
  $effect(() => onEngineEvent(({ type }) => type === 'bank-changed' && (cache = createCache())));

  let progress = $state.raw({ done: 0, total: 0 });
  const prepared = createQuery(
    async ({ signal }) => {
      const suite = list.value?.open;
      if (!suite) return undefined;
      const activeCache = cache;
      const uncachedPrompts = suite.cases
        .map(({ prompt }) => prompt)
        .filter((prompt) => !activeCache.has(prompt));
      for (let done = 0; done < uncachedPrompts.length; done += PREPARE_BATCH_SIZE) {
        progress = { done, total: uncachedPrompts.length };
        const prompts = uncachedPrompts.slice(done, done + PREPARE_BATCH_SIZE);
        (await callOperation('assess.prepare', { prompts }, { signal })).forEach((preparedPrompt, index) =>
          activeCache.set(prompts[index], preparedPrompt),
        );
      }
      return {
        id: suite.id,
        cases: suite.cases,
        prompts: suite.cases.map(({ prompt }) => activeCache.get(prompt) as PreparedPrompt),
      };
    },
    ['bank'],
  );

  const isReady = $derived(prepared.value !== undefined && prepared.value.id === list.value?.open.id);
  const scored = $derived.by(() => {
    const { settings } = workbench;
    return isReady && prepared.value
      ? rescoreSuite(prepared.value.cases, prepared.value.prompts, settings)
      : [];
  });

  return {
    list,
    prepared,
    get scored() {
      return scored;
    },
    get isReady() {
      return isReady;
    },
    /** Defined while the suite first loads, or while more than one batch of prompts is being prepared. */
    get progress() {
      return prepared.isLoading && (!isReady || progress.total > PREPARE_BATCH_SIZE)
        ? { step: 'Finding neighbours', ...progress }
        : undefined;
    },
  };
}
