<script lang="ts">
  import { RISK_LEVELS } from '../../../../core/scoring/risk.ts';
  import { formatPercent } from '../../../text/format.ts';

  interface Props {
    /** `color` matches the row's trace in the reliability plot; `fractions` is in `RISK_LEVELS` order. */
    rows: { name: string; color: string; fractions: readonly number[] }[];
  }

  const { rows }: Props = $props();
</script>

<table aria-label="Share of questions in each level">
  <thead>
    <tr>
      <td></td>
      {#each RISK_LEVELS as level (level)}
        <th class="number" scope="col" style:color="var(--{level.toLowerCase()})">
          {level}
        </th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as { name, color, fractions } (color)}
      <tr>
        <th scope="row" class="truncate"><span class="key" style:background={color}></span>{name}</th>
        {#each fractions as fraction, levelIndex (levelIndex)}
          <td
            class="number"
            style:--share="{100 * fraction}%"
            style:--level="var(--{RISK_LEVELS[levelIndex].toLowerCase()})"
          >
            {formatPercent(fraction)}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    table-layout: fixed;
    border-spacing: 2px;
    font-size: 12px;
  }
  th,
  td {
    padding: 1px 0;
    border: 0;
  }
  thead td {
    width: 66px;
  }
  thead th {
    font-size: 11px;
    font-weight: 500;
    letter-spacing: -0.03em;
    text-align: center;
    text-transform: lowercase;
  }
  thead th::first-letter {
    text-transform: uppercase;
  }
  tbody td {
    border-radius: 4px;
    background: color-mix(in srgb, var(--level) calc(4% + 0.5 * var(--share)), transparent);
    text-align: center;
  }
  @container bank (width < 450px) {
    tbody td {
      padding-block: 6px;
    }
  }
  .key {
    display: inline-block;
    width: 10px;
    height: 3px;
    margin: 0 5px 3px 0;
    border-radius: 2px;
  }
</style>
