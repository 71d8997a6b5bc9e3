<script lang="ts">
  import type { Credit } from '../../engine/datasets/source.ts';

  interface Props {
    sources: readonly { name: string; title: string; credits: Credit[] }[];
  }

  const { sources }: Props = $props();
</script>

<details>
  <summary>Sources, credit and licences</summary>
  <table class="small">
    <thead><tr><th>Source</th><th>From</th><th>Licence</th></tr></thead>
    <tbody>
      {#each sources as { name, title, credits } (name)}
        {#each credits as credit, index (credit)}
          <tr>
            {#if index === 0}<th scope="row" rowspan={credits.length}><strong>{title}</strong></th>{/if}
            <td><a href={credit.url} target="_blank" rel="noreferrer">{credit.title}</a></td>
            <td>{credit.licence}</td>
          </tr>
        {/each}
      {/each}
    </tbody>
  </table>
</details>

<style>
  summary {
    width: fit-content;
    font-weight: 500;
  }
  th {
    vertical-align: top;
    white-space: nowrap;
  }
</style>
