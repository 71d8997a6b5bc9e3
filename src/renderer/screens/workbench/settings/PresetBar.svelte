<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { DEFAULT_PRESET } from '../../../../core/scoring/preset.ts';
  import Button from '../../../components/Button.svelte';
  import { buildChoices } from '../../../components/choice.ts';
  import Dialog from '../../../components/Dialog.svelte';
  import Menu, { type MenuItem } from '../../../components/Menu.svelte';
  import NameDialog from '../../../components/NameDialog.svelte';
  import Select from '../../../components/Select.svelte';
  import Tag from '../../../components/Tag.svelte';
  import Tooltip from '../../../components/Tooltip.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { pickFiles, saveAs } from '../../../rpc/platform.ts';
  import { status } from '../../../state/status.svelte.ts';
  import { showToast } from '../../../state/toasts.svelte.ts';
  import { BANK_NAMES } from '../../../text/bank.ts';
  import { buildFileName } from '../../../text/format.ts';
  import { type WorkbenchState, areSettingsEqual } from '../workbench-state.svelte.ts';

  interface Props {
    desk: WorkbenchState;
  }

  const { desk }: Props = $props();
  const { presets, active, pinned } = $derived(desk.presets);
  const isDefault = $derived(active.name === DEFAULT_PRESET.name);
  let openDialog: 'save' | 'replace' | 'rename' | undefined = $state();

  async function activatePreset(name: string, preset = presets.find((candidate) => candidate.name === name)) {
    const previous = { name: active.name, settings: desk.settings, isModified: desk.isModified };
    if (preset) desk.loadSettings(preset);
    await callOperation('presets.choose', { name, role: 'active' });
    if (!preset || !previous.isModified || areSettingsEqual(preset, previous.settings)) return;
    showToast(`“${name}” replaced your unsaved sliders.`, {
      label: 'Undo',
      run() {
        desk.loadSettings(previous.settings);
        return callOperation('presets.choose', { name: previous.name, role: 'active' });
      },
    });
  }

  async function savePreset(name: string, replace: boolean) {
    await callOperation('presets.save', { ...desk.settings, name, replace });
    await callOperation('presets.choose', { name, role: 'active' });
    showToast(`Saved “${name}”. Assess, the command and the servers now use it.`);
  }

  async function saveActivePreset() {
    if (isDefault) openDialog = 'save';
    else if (active.name === pinned.name) openDialog = 'replace';
    else await savePreset(active.name, true);
  }

  function replacePinnedPreset() {
    openDialog = undefined;
    return savePreset(active.name, true);
  }

  async function removePreset() {
    const removed = active;
    await callOperation('presets.remove', { name: removed.name });
    showToast(`Deleted “${removed.name}”.`, {
      label: 'Undo',
      run: () => callOperation('presets.save', removed).then(() => activatePreset(removed.name, removed)),
    });
  }

  async function importPreset() {
    const [file] = await pickFiles({ extensions: ['json'] });
    if (!file) return;
    const preset = await callOperation('presets.import', { file });
    await activatePreset(preset.name, preset);
    showToast(`Imported “${preset.name}”, which is now the active preset.`);
  }

  const exportPreset = () =>
    saveAs(buildFileName(active.name, 'json'), (file) =>
      callOperation('presets.export', { name: active.name, file }),
    );

  const items: MenuItem[] = $derived([
    { label: 'Save as a new preset…', run: () => (openDialog = 'save') },
    { label: 'Discard unsaved changes', disabled: !desk.isModified, run: () => desk.loadSettings(active) },
    { label: 'Rename…', disabled: isDefault, run: () => (openDialog = 'rename') },
    { label: 'Import from JSON…', run: importPreset },
    {
      label: desk.isModified ? 'Export as JSON (save first)' : 'Export as JSON…',
      disabled: desk.isModified,
      run: exportPreset,
    },
    { label: 'Delete', danger: true, disabled: isDefault, run: removePreset },
  ]);
</script>

{#if desk.isModified}
  <Tooltip
    text="Assess, the command and the servers use “{active.name}” as it was saved, until you save these changes."
  >
    <Tag tone="warning">Unsaved</Tag>
  </Tooltip>
{:else if active.bank && status.bank && active.bank !== status.bank.kind}
  <Tag>Made on the {BANK_NAMES[active.bank].toLowerCase()}</Tag>
{/if}
<Select
  label="Active preset"
  width="150px"
  value={active.name}
  choices={buildChoices(presets.map(({ name }) => name))}
  onchange={activatePreset}
/>
<Button variant="primary" disabled={!desk.isModified} onclick={saveActivePreset}>Save</Button>
<Menu {items} icon={Ellipsis} label="Preset actions" />

{#if openDialog === 'save'}
  <NameDialog
    title="Save as a new preset"
    action="Save"
    hint="It becomes the active preset."
    onname={(name) => savePreset(name, false)}
    onclose={() => (openDialog = undefined)}
  />
{:else if openDialog === 'replace'}
  <Dialog
    title="Replace the pinned preset?"
    onclose={() => (openDialog = undefined)}
    onsubmit={() => (openDialog = 'save')}
  >
    <p>The sliders are compared with “{pinned.name}”. If you replace it, its settings are lost.</p>
    {#snippet actions()}
      <Button variant="danger" onclick={replacePinnedPreset}>Replace it</Button>
      <span class="grow"></span>
      <Button onclick={() => (openDialog = undefined)}>Cancel</Button>
      <Button variant="primary" type="submit">Save as a new preset…</Button>
    {/snippet}
  </Dialog>
{:else if openDialog === 'rename'}
  <NameDialog
    title="Rename the preset"
    action="Rename"
    initial={active.name}
    onname={(name) => callOperation('presets.rename', { from: active.name, name })}
    onclose={() => (openDialog = undefined)}
  />
{/if}
