<!-- @component The questions in one subset of a run, sorted by descending absolute error. -->
<script lang="ts">
  import type { Run } from '../../../core/evaluation/run.ts';
  import { SCORERS, type Scorer } from '../../../core/scoring/scorers/index.ts';
  import type { OperationOutput } from '../../../engine/api/operations.ts';
  import { buildChoices } from '../../components/choice.ts';
  import DataTable from '../../components/DataTable.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ExportMenu from '../../components/ExportMenu.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import QuestionDialog from '../../components/QuestionDialog.svelte';
  import Select from '../../components/Select.svelte';
  import type { Column } from '../../components/table.ts';
  import Tabs from '../../components/Tabs.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { navigation, openScreen } from '../../state/navigation.svelte.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { TABLE_FORMATS } from '../../state/save-table.ts';
  import { formatChange, formatCount, formatScore } from '../../text/format.ts';
  import { exportRunQuestions } from './export-run.ts';
  import { listRunSubsets, ALL_QUESTIONS } from './run-subsets.ts';
  import { SCORER_LABELS } from './run-text.ts';

  type Row = OperationOutput<'runs.questions'>['rows'][number];

  interface Props {
    run: Run;
    scorer: Scorer;
    /** The `label` of the selected `RunSubset`. */
    part: string;
    onclose: () => void;
  }

  let { run, scorer = $bindable(), part = $bindable(), onclose }: Props = $props();
  let openQuestionId: number | undefined = $state();

  const subsets = $derived([ALL_QUESTIONS, ...Object.values(listRunSubsets(run, scorer)).flat()]);
  const { label, selection } = $derived(subsets.find(({ label }) => label === part) ?? ALL_QUESTIONS);
  const questions = createQuery((options) =>
    callOperation('runs.questions', { id: run.id, scorer, selection, limit: 1000 }, options),
  );

  $effect(() => {
    if (navigation.current !== 'evaluate') onclose();
  });

  function openQuestion({ questionId, prompt }: Row) {
    if (questionId === null) openScreen('assess', { prompt });
    else openQuestionId = questionId;
  }

  function buildNumericColumn(
    label: string,
    value: (row: Row) => number,
    formatValue: (value: number) => string = formatScore,
  ): Column<Row> {
    return { key: label, label, numeric: true, width: '92px', value, text: (row) => formatValue(value(row)) };
  }

  const columns: Column<Row>[] = [
    {
      key: 'prompt',
      label: 'Question',
      value: ({ prompt }) => prompt,
      text: ({ prompt }) => prompt.slice(0, 300),
    },
    { key: 'source', label: 'Source', width: '110px', value: ({ source }) => source },
    { ...buildNumericColumn('Similarity', ({ bestSimilarity }) => bestSimilarity), term: 'similarity' },
    { ...buildNumericColumn('Difficulty', ({ difficulty }) => difficulty), term: 'difficulty' },
    buildNumericColumn('Score', (row) => row[scorer]),
    buildNumericColumn('Error', (row) => row[scorer] - row.difficulty, formatChange),
  ];
</script>

<Dialog title="Questions, worst first" width="1100px" {onclose}>
  <div class="row">
    <Select
      label="Questions"
      labelAt="hidden"
      width="260px"
      value={label}
      choices={buildChoices(subsets.map(({ label }) => label))}
      onchange={(selectedLabel) => (part = selectedLabel)}
    />
    <Tabs label="Scorer" bind:value={scorer} choices={buildChoices(SCORERS, (name) => SCORER_LABELS[name])} />
    {#if questions.value}
      {const { rows, total } = $derived(questions.value)}
      <p class="grow muted number">
        {rows.length < total ? `The worst ${formatCount(rows.length)} of ` : ''}{formatCount(
          total,
          'question',
        )}
      </p>
    {/if}
    <ExportMenu
      label="Export every question of the run"
      formats={TABLE_FORMATS}
      onexport={(formatValue) => exportRunQuestions(run, formatValue)}
    />
  </div>
  <div class="list stack">
    <Loaded from={questions}>
      {#snippet children({ rows })}<DataTable
          label="Questions, worst first"
          {columns}
          {rows}
          onopen={openQuestion}
        />{/snippet}
    </Loaded>
  </div>
</Dialog>

{#if openQuestionId !== undefined}<QuestionDialog
    id={openQuestionId}
    onclose={() => (openQuestionId = undefined)}
  />{/if}

<style>
  .list {
    height: 62vh;
  }
</style>
