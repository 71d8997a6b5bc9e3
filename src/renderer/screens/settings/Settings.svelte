<script lang="ts">
  import { tick } from 'svelte';
  import { buildChoices } from '../../components/choice.ts';
  import Screen from '../../components/Screen.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { onPayload } from '../../state/navigation.svelte.ts';
  import { capitalize } from '../../text/format.ts';
  import { theme, THEME_CHOICES } from '../../theme/theme.svelte.ts';
  import AboutSection from './AboutSection.svelte';
  import BackupSection from './BackupSection.svelte';
  import BankSection from './BankSection.svelte';
  import EndpointsSection from './EndpointsSection.svelte';
  import McpSection from './McpSection.svelte';
  import ModelSection from './ModelSection.svelte';
  import PrivacySection from './PrivacySection.svelte';
  import ServerSection from './ServerSection.svelte';
  import SettingsSection from './SettingsSection.svelte';

  onPayload('settings', async ({ section }) => {
    await tick();
    document.getElementById(`settings-${section}`)?.scrollIntoView({ block: 'nearest' });
  });
</script>

<Screen title="Settings" width="900px">
  <SettingsSection id="appearance" title="Appearance">
    <Tabs label="Theme" bind:value={theme.choice} choices={buildChoices(THEME_CHOICES, capitalize)} />
  </SettingsSection>
  <BankSection />
  <EndpointsSection />
  <ModelSection />
  <ServerSection />
  <McpSection />
  <BackupSection />
  <PrivacySection />
  <AboutSection />
</Screen>
