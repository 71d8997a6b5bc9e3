import { onEngineEvent } from '../rpc/client.ts';
import { LatestTask, type Task } from './latest-task.svelte.ts';

/**
 * Runs `task` now, and reruns it when reactive state that it reads before its first `await` changes, or when one
 * of `dependencies` changes: `bank`, or a workspace collection such as `presets`.
 */
export function createQuery<Value>(
  task: Task<Value>,
  dependencies: readonly string[] = [],
): LatestTask<Value> {
  const latestTask = new LatestTask<Value>();
  let revision = $state(0);

  $effect(() => {
    void revision;
    void latestTask.run(task);
    return latestTask.cancel;
  });

  $effect(() =>
    onEngineEvent((event) => {
      const isStale =
        (event.type === 'bank-changed' && dependencies.includes('bank')) ||
        (event.type === 'workspace-changed' &&
          dependencies.some(
            (dependency) => dependency !== 'bank' && dependency === (event.collection ?? dependency),
          )) ||
        // The model has just loaded or the engine has restarted, so a failed task may now succeed.
        (event.type === 'model' && event.status.state === 'ready' && latestTask.error !== undefined);
      if (isStale) revision++;
    }),
  );

  return latestTask;
}
