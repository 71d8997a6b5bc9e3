import type { JobStatus } from '../../shared/progress.ts';
import type { OperationOutput } from '../../engine/api/operations.ts';
import type { ModelStatus } from '../../shared/protocol.ts';
import { onEngineEvent, callOperation } from '../rpc/client.ts';
import type { LatestTask } from './latest-task.svelte.ts';
import { createQuery } from './query.svelte.ts';

export type BankInfo = OperationOutput<'bank.info'>;

/** Reactive engine state shared by all screens. */
class EngineStatusState {
  model: ModelStatus = $state.raw({ state: 'loading' });
  jobs: JobStatus[] = $state.raw([]);
  bankQuery: LatestTask<BankInfo> | undefined = $state.raw();
  presetQuery: LatestTask<OperationOutput<'presets.active'>> | undefined = $state.raw();
  readonly bank = $derived(this.bankQuery?.value);
  readonly preset = $derived(this.presetQuery?.value);
}

export const status = new EngineStatusState();

/** Keeps `status` up to date while the calling component is mounted. */
export function trackEngineStatus(): void {
  status.bankQuery = createQuery((options) => callOperation('bank.info', {}, options), ['bank']);
  status.presetQuery = createQuery(
    (options) => callOperation('presets.active', {}, options),
    ['presets', 'preset-choices'],
  );
  createQuery(async (options) => {
    ({ model: status.model, jobs: status.jobs } = await callOperation('engine.status', {}, options));
  });
  $effect(() =>
    onEngineEvent((event) => {
      if (event.type === 'model') status.model = event.status;
      if (event.type === 'jobs') status.jobs = event.jobs;
    }),
  );
}
