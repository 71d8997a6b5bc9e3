<!-- @component Chooses a file of prompts and how to read it. -->
<script lang="ts" module>
  import type { FileHandle } from '../../../shared/protocol.ts';

  export interface FileChoices {
    file?: FileHandle;
    sheet?: string;
    encoding?: string;
    column?: string;
    answerColumn?: string;
  }
</script>

<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import { TABLE_EXTENSIONS } from '../../../shared/file-types.ts';
  import Button from '../../components/Button.svelte';
  import { buildChoices } from '../../components/choice.ts';
  import EncodingSelect from '../../components/EncodingSelect.svelte';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import Select from '../../components/Select.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { pickFiles } from '../../rpc/platform.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { formatCount } from '../../text/format.ts';

  interface Props {
    choices: FileChoices;
  }

  let { choices = $bindable() }: Props = $props();
  const AUTOMATIC = { value: undefined, label: 'Automatic' };
  const preview = createQuery((options) => {
    const { file, sheet, encoding, column } = choices;
    return file && callOperation('scoreFile.preview', { file, sheet, encoding, column }, options);
  });
  const table = $derived(preview.error ? undefined : preview.value);

  async function chooseFile() {
    const [file] = await pickFiles({ extensions: [...TABLE_EXTENSIONS] });
    if (!file) return;
    preview.value = undefined;
    choices = { file };
  }
</script>

<div class="row">
  <Button icon={FileText} onclick={chooseFile}>Choose a file…</Button>
  <span class="muted truncate">
    {choices.file?.name ?? 'A table with a prompt column, and optionally an answer column.'}{#if table}, {formatCount(
        table.rowCount,
        'row',
      )}{/if}
  </span>
</div>
<ErrorNotice error={preview.error} onretry={preview.retry} />
{#if choices.file && (table || preview.error)}
  <div class="row wrap">
    {#if table && table.sheets.length > 1}
      <Select
        label="Sheet"
        width="120px"
        bind:value={choices.sheet}
        choices={[AUTOMATIC, ...buildChoices(table.sheets)]}
        onchange={() => (choices.column = choices.answerColumn = undefined)}
      />
    {/if}
    {#if table}
      <Select
        label="Prompt column"
        width="140px"
        value={choices.column ?? table.column}
        choices={buildChoices(table.columns)}
        onchange={(name) => (choices.column = name ?? undefined)}
      />
      <Select
        label="Answer column"
        width="140px"
        bind:value={choices.answerColumn}
        choices={[AUTOMATIC, ...buildChoices(table.columns)]}
      />
    {/if}
    {#if preview.error || choices.encoding !== undefined}
      <EncodingSelect files={[choices.file]} bind:value={choices.encoding} />
    {/if}
  </div>
  {#if table?.sample[0]}<p class="muted small truncate">First prompt: <bdi>{table.sample[0]}</bdi></p>{/if}
{/if}
