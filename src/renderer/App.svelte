<script lang="ts">
  import { runMenuCommand } from './layout/menu-commands.ts';
  import ScreenHost from './layout/ScreenHost.svelte';
  import Sidebar from './layout/Sidebar.svelte';
  import StatusBar from './layout/StatusBar.svelte';
  import Toasts from './layout/Toasts.svelte';
  import { onMenuCommand } from './rpc/platform.ts';
  import FileDrop from './screens/import/FileDrop.svelte';
  import { SCREENS } from './screens/index.ts';
  import { watchSafetyCopies } from './state/safety-copy-notice.ts';
  import { trackEngineStatus } from './state/status.svelte.ts';
  import { showErrorToast } from './state/toasts.svelte.ts';
  import { applyTheme } from './theme/theme.svelte.ts';

  $effect.pre(applyTheme);
  $effect(() => onMenuCommand(runMenuCommand));
  $effect(watchSafetyCopies);
  trackEngineStatus();

  function handleUnhandledRejection(event: PromiseRejectionEvent) {
    event.preventDefault();
    showErrorToast(event.reason);
  }
</script>

<svelte:window onunhandledrejection={handleUnhandledRejection} />

<div class="app">
  <Sidebar />
  <main>
    {#each SCREENS as screen (screen.name)}<ScreenHost {screen} />{/each}
  </main>
  <StatusBar />
</div>
<FileDrop />
<Toasts />

<style>
  .app {
    display: grid;
    grid-template: minmax(0, 1fr) auto / auto minmax(0, 1fr);
    height: 100vh;
  }
</style>
