<script lang="ts">
  import Loaded from '../../components/Loaded.svelte';
  import { getMcpLaunch } from '../../rpc/platform.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import CopyableText from './CopyableText.svelte';
  import SettingsSection from './SettingsSection.svelte';

  const launchQuery = createQuery(() => getMcpLaunch());
</script>

<SettingsSection id="mcp" title="Claude Desktop and other MCP clients">
  <p class="muted">
    Add this to <code>claude_desktop_config.json</code> (in Claude: Settings, Developer, Edit Config) and restart
    Claude. It works whether or not this app is open; copy it again if you move the app.
  </p>
  <Loaded from={launchQuery}>
    {#snippet children(launchConfig)}
      <CopyableText
        label="MCP configuration"
        text={JSON.stringify({ mcpServers: { togmal: launchConfig } }, null, 2)}
      />
    {/snippet}
  </Loaded>
</SettingsSection>
