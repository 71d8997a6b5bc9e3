<script lang="ts">
  import type { ScoredFile } from '../../../engine/features/score-file/score-file.ts';
  import type { ScoredRowsView } from '../../../engine/features/score-file/view.ts';
  import Button from '../../components/Button.svelte';
  import { buildChoices } from '../../components/choice.ts';
  import Dialog from '../../components/Dialog.svelte';
  import { FORMAT_LABELS } from '../../components/ExportMenu.svelte';
  import Select from '../../components/Select.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { saveTable, TABLE_FORMATS, type TableFormat } from '../../state/save-table.ts';
  import { buildFileName, formatCount } from '../../text/format.ts';

  interface Props {
    scored: ScoredFile;
    /** The table's filters and sort order. `shown` is the number of rows that match them. */
    view: Partial<ScoredRowsView>;
    shown: number;
    onclose: () => void;
  }

  const { scored, view, shown, onclose }: Props = $props();
  let rowSelection: 'riskiest' | 'shown' | 'all' = $state('riskiest');
  let limit = $state(100);
  let format: TableFormat = $state('csv');

  function exportScores() {
    const { id, name } = scored;
    const exportView = {
      riskiest: { ...view, sortBy: 'verdict' as const, descending: true, limit },
      shown: view,
      all: {},
    }[rowSelection];
    const title = `${name.replace(/\.\w+$/, '')} ${rowSelection === 'riskiest' ? `riskiest ${limit}` : 'scored'}`;
    void saveTable(buildFileName(title, format), (file) =>
      callOperation('scoreFile.export', { id, view: exportView, file }),
    );
    onclose();
  }
</script>

<Dialog title="Export the scores" {onclose} onsubmit={exportScores}>
  <div class="stack tight" role="radiogroup" aria-label="Rows">
    <div class="row">
      <label class="row">
        <input type="radio" name="rows" value="riskiest" bind:group={rowSelection} />The riskiest
      </label>
      <input
        type="number"
        aria-label="How many"
        min="1"
        step="1"
        required
        disabled={rowSelection !== 'riskiest'}
        bind:value={limit}
      />
      {#if shown < scored.rows}of the {formatCount(shown)} in the table{/if}
    </div>
    <label class="row">
      <input type="radio" name="rows" value="shown" bind:group={rowSelection} />The table as it is: {formatCount(
        shown,
        'row',
      )}, in its order
    </label>
    <label class="row">
      <input type="radio" name="rows" value="all" bind:group={rowSelection} />All {formatCount(
        scored.rows,
        'row',
      )}, in the file’s order
    </label>
  </div>
  <Select
    label="Format"
    width="140px"
    bind:value={format}
    choices={buildChoices(TABLE_FORMATS, (name) => FORMAT_LABELS[name])}
  />
  <p class="muted small">Your columns are kept, and the scores are added after them.</p>
  {#snippet actions()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" type="submit">Export</Button>
  {/snippet}
</Dialog>

<style>
  label {
    min-height: var(--control-height);
  }
  [type='number'] {
    width: 84px;
  }
</style>
