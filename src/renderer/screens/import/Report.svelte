<!-- @component Import report: the counts added, and held-out accuracy before and after. -->
<script lang="ts">
  import type { Accuracy } from '../../../core/evaluation/gain.ts';
  import type { ImportReport } from '../../../engine/features/importing/store/import-rows.ts';
  import MetricList from '../../components/MetricList.svelte';
  import Notice from '../../components/Notice.svelte';
  import Term from '../../components/Term.svelte';
  import { formatChange, formatCount, formatScore } from '../../text/format.ts';
  import { formatImportCounts } from './counts.ts';
  import Placement from './Placement.svelte';

  interface Props {
    report: ImportReport;
  }

  const { report }: Props = $props();
  const { gain, models } = $derived(report);
  /** Only the first is needed: linking one model also links those that have questions in common with it. */
  const unlinkedModel = $derived(models.find(({ placement }) => placement === 'average'));
  /**
   * With an unlinked model, the first warning reports it. It is dropped because `Placement` shows the same
   * information.
   */
  const warnings = $derived(report.warnings.slice(unlinkedModel ? 1 : 0));
</script>

{#snippet accuracyRow(label: string, { mae, bias, auroc, r2 }: Accuracy)}
  <tr>
    <th scope="row">{label}</th>
    <td class="number">{formatScore(mae)}</td>
    <td class="number">{formatChange(bias)}</td>
    <td class="number">{formatScore(auroc)}</td>
    <td class="number">{formatScore(r2)}</td>
  </tr>
{/snippet}

<MetricList figures={formatImportCounts(report)} />
<section class="stack tight">
  <h3>What it bought</h3>
  {#if gain}
    <p>
      On questions like these, the score’s mean error went from {formatScore(gain.before.mae)} to
      <strong>{formatScore(gain.after.mae)}</strong>. It was measured on your {formatCount(
        gain.questions,
        'question',
      )}, each scored without its own outcome.
    </p>
    <table aria-label="Held-out accuracy">
      <thead>
        <tr>
          <th>Calibrated score</th>
          {#each ['mae', 'bias', 'auroc', 'r2'] as const as name (name)}<th class="number">
              <Term {name} />
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {@render accuracyRow('Before the import', gain.before)}
        {@render accuracyRow('After', gain.after)}
      </tbody>
    </table>
  {:else if report.newQuestions === 0}
    <p>These questions were in the bank already, so their outcomes tell of the models, not of new topics.</p>
  {:else}
    <p>The new questions now count as neighbours. They are too few to measure a gain in accuracy.</p>
  {/if}
</section>
{#each warnings as warning (warning)}<Notice tone="warning"><p class="verbatim">{warning}</p></Notice>{/each}
{#if unlinkedModel}<Placement name={unlinkedModel.name} />{/if}

<style>
  tbody tr:last-child {
    font-weight: 600;
  }
  th:first-child {
    padding-left: 0;
  }
</style>
