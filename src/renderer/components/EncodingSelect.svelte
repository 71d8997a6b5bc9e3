<!-- @component Selects the encoding of a text file. Undefined is UTF-8, or whatever a byte-order mark names. -->
<script lang="ts">
  import Select from './Select.svelte';

  interface Props {
    /** The select is shown only if one of them is a text file. */
    files: { name: string }[];
    value: string | undefined;
    labelAt?: 'top' | 'left';
    disabled?: boolean;
  }

  let { files, value = $bindable(), labelAt, disabled }: Props = $props();

  const ENCODINGS = [
    { value: undefined, label: 'Unicode (UTF-8)' },
    { value: 'windows-1252', label: 'Western (windows-1252)' },
    { value: 'windows-1250', label: 'Central European (windows-1250)' },
    { value: 'windows-1251', label: 'Cyrillic (windows-1251)' },
    { value: 'windows-1253', label: 'Greek (windows-1253)' },
    { value: 'windows-1254', label: 'Turkish (windows-1254)' },
    { value: 'windows-1255', label: 'Hebrew (windows-1255)' },
    { value: 'windows-1256', label: 'Arabic (windows-1256)' },
    { value: 'shift_jis', label: 'Japanese (Shift JIS)' },
    { value: 'gb18030', label: 'Simplified Chinese (GB18030)' },
    { value: 'big5', label: 'Traditional Chinese (Big5)' },
    { value: 'euc-kr', label: 'Korean (EUC-KR)' },
    { value: 'macintosh', label: 'Western (Mac)' },
    { value: 'utf-16le', label: 'Unicode (UTF-16)' },
  ];
</script>

{#if files.some(({ name }) => !/\.(xlsx|parquet|eval)$/i.test(name))}
  <Select label="Encoding" {labelAt} {disabled} bind:value choices={ENCODINGS} />
{/if}
