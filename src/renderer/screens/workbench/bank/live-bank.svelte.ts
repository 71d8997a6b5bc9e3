import { untrack } from 'svelte';
import type { Settings } from '../../../../core/scoring/preset.ts';
import type { CallOptions } from '../../../../shared/protocol.ts';
import { callOperation, onEngineEvent } from '../../../rpc/client.ts';
import { LatestTask } from '../../../state/latest-task.svelte.ts';
import { createQuery } from '../../../state/query.svelte.ts';
import { status } from '../../../state/status.svelte.ts';
import type { WorkbenchState } from '../workbench-state.svelte.ts';

/** Delay between metric requests, so that most frames of a slider drag are free for rescoring the suite. */
const METRICS_THROTTLE_MS = 30;
/** The curves need about 90 metric evaluations, so they are debounced until the slider stops. */
const CURVES_DEBOUNCE_MS = 150;

export type LiveBank = ReturnType<typeof createLiveBank>;

/** Reactive bank metrics for the current slider settings and for the pinned preset. */
export function createLiveBank(workbench: WorkbenchState) {
  const partition = $derived(workbench.hasQuestions ? workbench.layer : undefined);
  const oodDownload = new LatestTask<unknown>();

  // A search with the `caution` objective, or a run in Evaluate, may have downloaded the OOD prompts.
  let revision = $state(0);
  const isBusy = $derived(status.jobs.length > 0);
  $effect(() => {
    if (!isBusy) return;
    return () => untrack(() => current.value?.outsidePrompts === 0 && revision++);
  });

  function fetchMetrics(settings: Settings, options: CallOptions) {
    void revision;
    return partition && callOperation('tuning.measure', { layer: partition, settings }, options);
  }

  // One request in flight at a time: if each slider change superseded the last, no result would appear until the
  // drag ended.
  let requestedSettings = $state.raw(workbench.settings);
  const current = createQuery((options) => fetchMetrics(requestedSettings, options), ['bank']);
  const isStale = $derived(!current.isLoading && requestedSettings !== workbench.settings);
  $effect(() => {
    if (!isStale) return;
    const timer = setTimeout(() => (requestedSettings = workbench.settings), METRICS_THROTTLE_MS);
    return () => clearTimeout(timer);
  });

  const pinned = createQuery((options) => fetchMetrics(workbench.presets.pinned, options), ['bank']);

  const curves = createQuery(
    async (options) => {
      void revision;
      if (!partition) return undefined;
      const { objective, settings, domain } = workbench;
      const request = { layer: partition, objective, settings, domain };
      await new Promise((resolve) => setTimeout(resolve, CURVES_DEBOUNCE_MS));
      return { objective, points: await callOperation('tuning.curves', request, options) };
    },
    ['bank'],
  );

  // A query keeps its value while it reloads, which here may take minutes and would describe other questions.
  const clearResults = () => (current.value = pinned.value = curves.value = undefined);
  $effect(() => {
    void partition;
    return clearResults;
  });
  $effect(() => onEngineEvent(({ type }) => type === 'bank-changed' && clearResults()));

  const downloadOodPrompts = () =>
    oodDownload.run(async (options) => {
      await callOperation('tuning.prepare', { layer: partition, withOutside: true }, options);
      revision++;
    });

  return { current, pinned, curves, oodDownload, downloadOodPrompts };
}
