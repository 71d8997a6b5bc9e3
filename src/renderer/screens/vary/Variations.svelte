<script lang="ts">
  import Dices from '@lucide/svelte/icons/dices';
  import ListPlus from '@lucide/svelte/icons/list-plus';
  import { parseConversation } from '../../../core/prompts/conversation.ts';
  import { getScorerDefinition, SCORERS } from '../../../core/scoring/scorers/index.ts';
  import { diffPrompts } from '../../../core/variations/prompt-diff.ts';
  import {
    buildVariationCases,
    DEFAULT_VARIATION_SEED,
    type VariedAssessment,
  } from '../../../core/variations/variations.ts';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import DataTable from '../../components/DataTable.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Field from '../../components/Field.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import type { Column } from '../../components/table.ts';
  import Plot from '../../plot/Plot.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { openScreen } from '../../state/navigation.svelte.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import { showToast } from '../../state/toasts.svelte.ts';
  import { formatCount, formatScore } from '../../text/format.ts';
  import DiffText from './DiffText.svelte';
  import PromptField from './PromptField.svelte';
  import { buildVariationFigure } from './variation-figure.ts';

  interface Props {
    prompt: string;
    answer: string;
    oncompare: (variedPrompt: string) => void;
  }

  let { prompt = $bindable(), answer = $bindable(), oncompare }: Props = $props();

  /** In code points. At two UTF-16 units each, the suite's name stays within its limit of 80. */
  const SUITE_TITLE_LENGTH = 33;
  const EXCERPT_LENGTH = 400;

  let seed = $state(DEFAULT_VARIATION_SEED);
  /** The suite last saved from this screen. It is reused while its cases are the same, so a second click makes no copy. */
  let savedSuite: { casesJson: string; suite: Promise<{ id: string; name: string }> } | undefined;

  const query = createQuery(
    (options) =>
      prompt.trim() ? callOperation('variations.assess', { prompt, answer, seed }, options) : null,
    ['bank', 'presets', 'preset-choices'],
  );

  const getLastUserText = (text: string) =>
    parseConversation(text).findLast(({ role }) => role === 'user')?.content ?? text;
  const getExcerpt = (text: string) => getLastUserText(text).slice(0, EXCERPT_LENGTH);

  async function saveSuite(rows: VariedAssessment[]) {
    const cases = buildVariationCases(rows);
    const casesJson = JSON.stringify(cases);
    const previous = savedSuite?.casesJson === casesJson ? await savedSuite.suite.catch(() => null) : null;
    if (previous && (await callOperation('suites.list', {})).suites.some(({ id }) => id === previous.id))
      return previous;
    const characters = [...getExcerpt(rows[0].prompt).trim()];
    const title =
      characters.slice(0, SUITE_TITLE_LENGTH).join('') + (characters.length > SUITE_TITLE_LENGTH ? '…' : '');
    savedSuite = {
      casesJson,
      suite: callOperation('suites.create', { name: `Variations: ${title}`, cases }),
    };
    return savedSuite.suite;
  }

  async function handleSave(rows: VariedAssessment[]) {
    const { id, name } = await saveSuite(rows);
    await callOperation('suites.open', { id });
    showToast(`Saved as “${name}”.`, {
      label: 'Open the Workbench',
      run: () => openScreen('workbench', { view: 'suite' }),
    });
  }

  async function handleMeasure(rows: VariedAssessment[]) {
    openScreen('measure', { suiteId: (await saveSuite(rows)).id });
  }

  const columns: Column<VariedAssessment>[] = [
    { key: 'label', label: 'Variation', width: '150px', text: ({ variation }) => variation.label },
    { key: 'prompt', label: 'Prompt', cell: promptCell },
    { key: 'answer', label: 'Answer', width: '92px', cell: answerCell },
    ...SCORERS.map((scorer) => ({
      key: scorer,
      label: getScorerDefinition(scorer).label,
      width: '92px',
      numeric: true,
      value: (row: VariedAssessment) => row[scorer].score,
      text: (row: VariedAssessment) => formatScore(row[scorer].score),
    })),
  ];
</script>

{#snippet promptCell(row: VariedAssessment)}
  <bdi>
    <DiffText
      segments={diffPrompts(getExcerpt(query.value?.[0].prompt ?? ''), getExcerpt(row.prompt))}
      side="second"
    />
  </bdi>
{/snippet}

{#snippet answerCell({ variation }: VariedAssessment)}
  {#if variation.answer !== undefined}<bdi>{variation.answer}</bdi>
  {:else if query.value?.[0].variation.answer !== undefined}<span class="muted">may differ</span>{/if}
{/snippet}

<div class="inputs">
  <PromptField label="Prompt to vary" bind:value={prompt} />
  <Field label="Expected answer (optional)"><input bind:value={answer} dir="auto" /></Field>
</div>
<Loaded from={query} step="Scoring the variations">
  {#snippet children(rows)}
    {#if !rows}
      <EmptyState title="Type a prompt" text="Its variations are made and scored on this computer." />
    {:else}
      {#if rows[0].verdict.outcomes}
        <Notice tone="warning">
          The bank has outcomes for this prompt. They move its calibrated score, but not those of reworded
          variations, so part of any gap comes from them.
        </Notice>
      {/if}
      <Card
        title="Scores across the variations"
        note="Estimated from the text. Measure them to see where a model really fails."
      >
        {#snippet actions()}
          <Button variant="primary" disabled={query.isLoading} onclick={() => handleMeasure(rows)}>
            Measure them
          </Button>
        {/snippet}
        <Plot
          title="Scores across the variations"
          height="220px"
          figure={buildVariationFigure(rows)}
          onpoint={({ index }) => oncompare(rows[index].prompt)}
        />
      </Card>
      <Card
        title={formatCount(rows.length - 1, 'variation')}
        note="Open one to compare it with the original."
        flush
      >
        {#snippet actions()}
          <Button small variant="quiet" icon={Dices} onclick={() => seed++}>Vary again (seed {seed})</Button>
          <Button small icon={ListPlus} disabled={query.isLoading} onclick={() => handleSave(rows)}>
            Save as a suite
          </Button>
        {/snippet}
        <DataTable
          label="Variations"
          {columns}
          {rows}
          maxHeight="460px"
          onopen={(row) => oncompare(row.prompt)}
        />
      </Card>
    {/if}
  {/snippet}
</Loaded>

<style>
  .inputs {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 200px;
    gap: var(--gap);
  }
</style>
