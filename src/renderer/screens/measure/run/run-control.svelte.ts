import { SvelteMap } from 'svelte/reactivity';
import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
import { callOperation } from '../../../rpc/client.ts';
import { LatestTask, type Task } from '../../../state/latest-task.svelte.ts';
import { navigation, openScreen } from '../../../state/navigation.svelte.ts';
import { createQuery } from '../../../state/query.svelte.ts';
import { status } from '../../../state/status.svelte.ts';
import { showToast } from '../../../state/toasts.svelte.ts';

/** The latest start of each run in this window, by id. It outlives the run's view. */
export const startTasks = new SvelteMap<string, LatestTask<void>>();

/** Starts or resumes a run. A finished placement is saved, so that its model can be chosen anywhere. */
export function startRun({ id, name }: RunSummary): void {
  const task = new LatestTask<void>();
  startTasks.set(id, task);
  void task.run(async (options) => {
    const { kind, passed, failed } = await callOperation('measure.start', { id }, options);
    if (kind === 'placement' && passed + failed > 0) await callOperation('measure.save', { id }, options);
    if (navigation.current !== 'measure')
      showToast(`“${name}” has finished.`, {
        label: 'Show',
        run: () => openScreen('measure', { runId: id }),
      });
  });
}

export async function cancelRun({ id }: RunSummary): Promise<void> {
  startTasks.get(id)?.cancel();
  await callOperation('measure.cancel', { id });
}

export const isRunning = (run: RunSummary): boolean =>
  run.status === 'running' || Boolean(startTasks.get(run.id)?.isLoading);

/** A query over stored runs. It also reruns when a job ends, because a killed job changes a run's status without a write. */
export function createRunQuery<Value>(task: Task<Value>): LatestTask<Value> {
  const jobCount = $derived(status.jobs.length);
  return createQuery((options) => (void jobCount, task(options)), ['measurements']);
}
