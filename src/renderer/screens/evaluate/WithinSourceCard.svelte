<script lang="ts">
  import type { Run } from '../../../core/evaluation/run.ts';
  import Card from '../../components/Card.svelte';
  import { WITHIN_SOURCE_HEADING, buildWithinSourceTable } from './within-source.ts';

  interface Props {
    run: Run;
  }

  const { run }: Props = $props();
  const { header, rows } = $derived(buildWithinSourceTable(run));
</script>

{#if rows.length > 0}
  <Card {...WITHIN_SOURCE_HEADING} flush>
    <table aria-label={WITHIN_SOURCE_HEADING.title}>
      <thead>
        <tr>
          {#each header as label, columnIndex (label)}<th class={{ number: columnIndex > 0 }}>
              {label}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as [name, ...cells], rowIndex (rowIndex)}
          <tr class={{ mean: cells[0] === '' }}>
            <th scope="row" class="truncate">{name}</th>
            {#each cells as cell, columnIndex (columnIndex)}<td class="number">{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Card>
{/if}

<style>
  table {
    table-layout: fixed;
  }
  thead th:first-child {
    width: 24%;
  }
  thead th:last-child {
    width: 19%;
  }
  .mean {
    font-weight: 600;
  }
</style>
