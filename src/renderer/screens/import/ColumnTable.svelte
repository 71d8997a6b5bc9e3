<!-- @component Every column of a file and what became of it. Selects the prompt and outcome columns, and inverts one. -->
<script lang="ts">
  import { type ColumnReport, formatColumnRole } from '../../../core/datasets/column-report.ts';
  import type { ImportOptions } from '../../../engine/features/importing/import-options.ts';
  import type { FileSummary } from '../../../engine/features/importing/read-results.ts';
  import DataTable from '../../components/DataTable.svelte';
  import type { Column } from '../../components/table.ts';

  interface Props {
    file: FileSummary;
    choices: ImportOptions;
  }

  let { file, choices = $bindable() }: Props = $props();
  const { columnReports, mapping, format, metrics } = $derived(file);
  /** A log's rows are its metrics, of which the form selects one. */
  const isTable = $derived(mapping !== undefined || (format === null && metrics.length === 0));
  const promptParts = $derived([choices.promptColumn ?? mapping?.promptParts ?? []].flat());
  const outcomes = $derived(choices.outcomeColumns ?? mapping?.outcomes ?? []);

  /** `selection` with `column` added or removed, in the file's order; undefined if that leaves none. */
  function toggleColumn(selection: string[], column: string): string[] | undefined {
    const names = columnReports
      .map(({ name }) => name)
      .filter((name) => selection.includes(name) !== (name === column));
    return names.length > 0 ? names : undefined;
  }

  function toggleOutcome(column: string) {
    const hasOneColumn =
      ['long', 'rate', 'ragas'].includes(choices.layout ?? '') || mapping?.model !== undefined;
    choices.outcomeColumns = toggleColumn(
      hasOneColumn ? outcomes.filter((name) => name === column) : outcomes,
      column,
    );
    choices.inverted &&= Object.fromEntries(
      Object.entries(choices.inverted).filter(([name]) => choices.outcomeColumns?.includes(name)),
    );
  }

  const columns: Column<ColumnReport>[] = $derived([
    { key: 'name', label: isTable ? 'Column' : 'Metric', text: ({ name }) => name },
    ...(isTable
      ? [{ key: 'example', label: 'First value', text: ({ example }: ColumnReport) => example }]
      : []),
    ...(format ? [{ key: 'role', label: 'Read as', text: formatColumnRole }] : []),
    ...(isTable
      ? [
          { key: 'prompt', label: 'Prompt', width: '70px', cell: promptCell },
          { key: 'outcome', label: 'Outcome', width: '80px', cell: outcomeCell },
        ]
      : []),
    { key: 'invert', label: 'Invert', width: '64px', cell: invertCell },
  ]);
</script>

{#snippet promptCell({ name }: ColumnReport)}
  <input
    type="checkbox"
    aria-label="{name} is part of the prompt"
    checked={promptParts.includes(name)}
    onchange={() => (choices.promptColumn = toggleColumn(promptParts, name))}
  />
{/snippet}

{#snippet outcomeCell({ name }: ColumnReport)}
  <input
    type="checkbox"
    aria-label="{name} holds outcomes"
    checked={outcomes.includes(name)}
    onchange={() => toggleOutcome(name)}
  />
{/snippet}

{#snippet invertCell({ name, role, isInverted }: ColumnReport)}
  {#if role === 'outcome'}
    <input
      type="checkbox"
      aria-label="Invert {name}"
      title="A high value is a failure"
      checked={isInverted}
      onchange={() => (choices.inverted = { ...choices.inverted, [name]: !isInverted })}
    />
  {/if}
{/snippet}

<DataTable label="Columns of the file" {columns} rows={columnReports} rowHeight={28} />
