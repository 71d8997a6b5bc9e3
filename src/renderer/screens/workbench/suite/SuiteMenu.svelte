<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { getErrorMessage } from '../../../../shared/errors.ts';
  import type { FileHandle } from '../../../../shared/protocol.ts';
  import { TABLE_EXTENSIONS } from '../../../../shared/file-types.ts';
  import type { Suite } from '../../../../core/suites/suite.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import EncodingSelect from '../../../components/EncodingSelect.svelte';
  import Menu, { type MenuItem } from '../../../components/Menu.svelte';
  import NameDialog from '../../../components/NameDialog.svelte';
  import { callOperation } from '../../../rpc/client.ts';
  import { pickFiles } from '../../../rpc/platform.ts';
  import { openScreen } from '../../../state/navigation.svelte.ts';
  import { showToast } from '../../../state/toasts.svelte.ts';
  import { formatCount } from '../../../text/format.ts';

  interface Props {
    suite: Suite;
  }

  const { suite }: Props = $props();
  let openDialog: 'create' | 'rename' | 'remove' | undefined = $state();
  const closeDialog = () => (openDialog = undefined);

  /** A file that could not be decoded, and the encoding to retry with. */
  let retry: { file: FileHandle; encoding?: string; message: string } | undefined = $state();
  const cancelRetry = () => (retry = undefined);

  async function chooseSuiteFile() {
    const [file] = await pickFiles({ extensions: [...TABLE_EXTENSIONS] });
    if (file) await tryImportSuite(file);
  }

  async function tryImportSuite(file: FileHandle, encoding?: string) {
    cancelRetry();
    try {
      await importSuite(file, encoding);
    } catch (error) {
      const message = getErrorMessage(error);
      if (!message.includes('--encoding')) throw error;
      retry = { file, encoding, message: message.replace(' (--encoding)', '') };
    }
  }

  async function importSuite(file: FileHandle, encoding?: string) {
    const { name, cases, notes } = await callOperation('suites.read', { file, encoding });
    await callOperation('suites.create', { name, cases });
    showToast([`Imported ${formatCount(cases.length, 'case')}.`, ...notes].join(' '));
  }

  const isBuiltIn = $derived(suite.about !== undefined);
  const items: MenuItem[] = $derived([
    {
      label: 'Run on my models…',
      disabled: suite.cases.length === 0,
      run: () => openScreen('measure', { suiteId: suite.id }),
    },
    { label: 'New suite…', run: () => (openDialog = 'create') },
    { label: 'Import a suite…', run: chooseSuiteFile },
    { label: 'Duplicate', run: () => callOperation('suites.duplicate', { id: suite.id }) },
    { label: 'Rename…', disabled: isBuiltIn, run: () => (openDialog = 'rename') },
    { label: 'Delete…', danger: true, disabled: isBuiltIn, run: () => (openDialog = 'remove') },
  ]);
</script>

<Menu {items} icon={Ellipsis} label="Suite actions" />

{#if retry}
  <Dialog
    title="Choose the encoding"
    onclose={cancelRetry}
    onsubmit={() => retry && tryImportSuite($state.snapshot(retry.file), retry.encoding)}
  >
    <p>{retry.message}</p>
    <EncodingSelect files={[retry.file]} labelAt="top" bind:value={retry.encoding} />
    {#snippet actions()}
      <Button onclick={cancelRetry}>Cancel</Button>
      <Button type="submit" variant="primary">Import</Button>
    {/snippet}
  </Dialog>
{:else if openDialog === 'create'}
  <NameDialog
    title="New suite"
    action="Create"
    onname={(name) => callOperation('suites.create', { name })}
    onclose={closeDialog}
  />
{:else if openDialog === 'rename'}
  <NameDialog
    title="Rename the suite"
    action="Rename"
    initial={suite.name}
    onname={(name) => callOperation('suites.rename', { id: suite.id, name })}
    onclose={closeDialog}
  />
{:else if openDialog === 'remove'}
  <Dialog title="Delete “{suite.name}”?" width="400px" onclose={closeDialog}>
    <p>Its {formatCount(suite.cases.length, 'case')} cannot be brought back.</p>
    {#snippet actions()}
      <Button onclick={closeDialog}>Cancel</Button>
      <Button
        variant="danger"
        onclick={() => callOperation('suites.remove', { id: suite.id }).then(closeDialog)}
      >
        Delete
      </Button>
    {/snippet}
  </Dialog>
{/if}
