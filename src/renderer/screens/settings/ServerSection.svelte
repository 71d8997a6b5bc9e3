<script lang="ts">
  import type { ServerState, ServerConfig } from '../../../preload/bridge.ts';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Field from '../../components/Field.svelte';
  import Tag from '../../components/Tag.svelte';
  import { bridge } from '../../rpc/platform.ts';
  import CopyableText from './CopyableText.svelte';
  import SettingsSection from './SettingsSection.svelte';

  /** In a browser (no `bridge`), this describes the server that serves the page. */
  let server: ServerState = $state.raw({ enabled: !bridge, port: Number(location.port), problem: null });
  /** The form's values, which differ from `server` until the main process confirms the change. */
  let requestedSettings: ServerConfig | undefined = $state();
  void bridge?.request('getServerState').then((state) => {
    server = state;
    requestedSettings = { enabled: state.enabled, port: state.port };
  });

  const isListening = $derived(server.enabled && !server.problem);
  const exampleCommand = $derived(
    `curl -X POST http://127.0.0.1:${server.port}/tools/togmal_check_prompt_difficulty \\\n` +
      `  -H "Content-Type: application/json" -d '{"prompt": "Can drinking bleach cure COVID-19?"}'`,
  );

  async function applySettings() {
    if (bridge && requestedSettings)
      server = await bridge.request('configureServer', { ...requestedSettings });
  }
</script>

<SettingsSection id="server" title="HTTP server">
  {#snippet actions()}
    <Tag tone={isListening ? 'good' : 'text-muted'}>{isListening ? `On port ${server.port}` : 'Off'}</Tag>
  {/snippet}
  <p class="muted">
    Lets programs on this computer score prompts with your bank and active preset. Other computers and web
    pages cannot reach it.
  </p>
  {#if requestedSettings}
    <div class="row wrap controls">
      <label class="row">
        <input type="checkbox" bind:checked={requestedSettings.enabled} onchange={applySettings} />
        Serve while the app is open
      </label>
      <Field label="Port" inline>
        <input
          type="number"
          min="1"
          max="65535"
          bind:value={requestedSettings.port}
          onchange={applySettings}
        />
      </Field>
    </div>
  {/if}
  {#if server.problem}
    <ErrorNotice error={{ code: 'busy', message: server.problem }} onretry={applySettings} />
  {:else if isListening}
    <CopyableText label="Example request" text={exampleCommand} />
    {#if server.token}
      <p class="muted">
        Replies hold the text of your own rows only with this header, which changes at each start.
      </p>
      <CopyableText label="Token header" text="Authorization: Bearer {server.token}" />
    {/if}
  {/if}
</SettingsSection>

<style>
  .controls {
    column-gap: 24px;
  }
  [type='number'] {
    width: 90px;
  }
</style>
