<script lang="ts">
  import Radar from '@lucide/svelte/icons/radar';
  import Button from '../../components/Button.svelte';
  import Credits from '../../components/Credits.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import Progress from '../../components/Progress.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import OodRunView from './OodRunView.svelte';

  const latestRun = createQuery((options) => callOperation('ood.latest', {}, options), ['outside-runs']);
  const credits = createQuery((options) => callOperation('outside.credits', {}, options));
  const runRequest = new LatestTask<unknown>();
  const startRun = () => runRequest.run((options) => callOperation('ood', {}, options));
</script>

{#if runRequest.isLoading}<Notice>
    <Progress status={runRequest.progress} oncancel={runRequest.cancel} />
  </Notice>{/if}
<ErrorNotice error={runRequest.error} onretry={runRequest.retry} />

<Loaded from={latestRun}>
  {#snippet children(run)}
    {#if run}
      <OodRunView {run}>
        <Button disabled={runRequest.isLoading} onclick={startRun}>Run again</Button>
      </OodRunView>
    {:else}
      <EmptyState
        icon={Radar}
        title="Does ToGMAL notice prompts unlike its bank?"
        text="This downloads public sets of adversarial prompts, everyday requests and newer benchmarks, once. It shows how many are flagged as unfamiliar, and how their risk levels shift."
      >
        <Button variant="primary" disabled={runRequest.isLoading} onclick={startRun}>
          Download and test
        </Button>
      </EmptyState>
    {/if}
  {/snippet}
</Loaded>
<Credits sources={credits.value ?? []} />
