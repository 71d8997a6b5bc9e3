<script lang="ts">
  import { description, license, productName, version } from '../../../../package.json';
  import Button from '../../components/Button.svelte';
  import logo from '../../logo.svg';
  import LicensesDialog from './LicensesDialog.svelte';
  import SettingsSection from './SettingsSection.svelte';

  let showsLicenses = $state(false);
</script>

<SettingsSection id="about" title="About">
  <div class="row about">
    <img src={logo} alt="" width="44" height="44" />
    <div class="grow">
      <p><strong>{productName} {version}</strong> <span class="muted">· {license} licence</span></p>
      <p class="muted">
        {description}. Its adaptive score is an independent implementation of
        <a href="https://github.com/HeTalksInMaths/togmal-mcp" target="_blank" rel="noreferrer">ToGMAL</a>'s.
      </p>
    </div>
    <Button onclick={() => (showsLicenses = true)}>Licences…</Button>
  </div>
</SettingsSection>

{#if showsLicenses}<LicensesDialog onclose={() => (showsLicenses = false)} />{/if}

<style>
  .about {
    gap: var(--gap);
  }
</style>
