<!-- @component Lazy-loads `screen` on its first visit. Afterwards it is hidden rather than unmounted, to preserve its state. -->
<script lang="ts">
  import { toErrorData } from '../../shared/errors.ts';
  import ErrorNotice from '../components/ErrorNotice.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Screen from '../components/Screen.svelte';
  import type { ScreenEntry } from '../screens/index.ts';
  import { LatestTask } from '../state/latest-task.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';

  interface Props {
    screen: ScreenEntry;
  }

  const { screen }: Props = $props();
  const isCurrent = $derived(navigation.current === screen.name);
  const screenModule = new LatestTask<Awaited<ReturnType<ScreenEntry['load']>>>();

  $effect(() => {
    if (isCurrent && !screenModule.value) void screenModule.run(screen.load);
  });
</script>

<div hidden={!isCurrent}>
  <svelte:boundary onerror={(error) => console.error(error)}>
    <Loaded from={screenModule}>
      {#snippet children({ default: Content })}<Content />{/snippet}
    </Loaded>
    {#snippet failed(error, reset)}
      <Screen title={screen.title}><ErrorNotice error={toErrorData(error)} onretry={reset} /></Screen>
    {/snippet}
  </svelte:boundary>
</div>

<style>
  div {
    position: relative;
    height: 100%;
    overflow: auto;
  }
</style>
