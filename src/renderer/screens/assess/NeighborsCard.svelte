<script lang="ts">
  import type { Assessment, Neighbor } from '../../../core/scoring/assessment.ts';
  import Card from '../../components/Card.svelte';
  import DataTable from '../../components/DataTable.svelte';
  import Meter from '../../components/Meter.svelte';
  import QuestionDialog from '../../components/QuestionDialog.svelte';
  import type { Column } from '../../components/table.ts';
  import Tag from '../../components/Tag.svelte';
  import Term from '../../components/Term.svelte';
  import TopicGroupDialog from '../../components/TopicGroupDialog.svelte';
  import { formatScore } from '../../text/format.ts';

  interface Props {
    assessment: Assessment;
  }

  const { assessment }: Props = $props();
  let openedNeighbor: Neighbor | undefined = $state.raw();
  const closeDialog = () => (openedNeighbor = undefined);

  const columns: Column<Neighbor>[] = [
    { key: 'text', label: 'Question', value: ({ text }) => text, cell: question },
    {
      key: 'similarity',
      label: 'Similarity',
      term: 'similarity',
      width: '92px',
      numeric: true,
      value: ({ similarity }) => similarity,
      text: ({ similarity }) => formatScore(similarity),
    },
    {
      key: 'difficulty',
      label: 'Difficulty',
      term: 'difficulty',
      width: '122px',
      value: ({ difficulty }) => difficulty,
      cell: difficulty,
    },
  ];
</script>

{#snippet question({ text, source, domain, isGuess }: Neighbor)}
  <p class="truncate"><bdi>{text.slice(0, 300)}</bdi></p>
  <p class="truncate muted small">
    {source} · {domain}
    {#if isGuess}<Tag tone="warning"><Term name="guess" /></Tag>{/if}
  </p>
{/snippet}

{#snippet difficulty(neighbor: Neighbor)}<Meter value={neighbor.difficulty} />{/snippet}

<Card
  title="Neighbours"
  term="neighbours"
  note={assessment.bank === 'full'
    ? 'Open one for each model’s outcome'
    : 'From the summary: groups of similar questions'}
  flush
>
  <DataTable
    label="Neighbours"
    {columns}
    rows={assessment.neighbors}
    rowHeight={54}
    maxHeight="312px"
    onopen={(row) => (openedNeighbor = row)}
  />
</Card>

{#if openedNeighbor && openedNeighbor.id < 0}
  <TopicGroupDialog group={openedNeighbor} onclose={closeDialog} />
{:else if openedNeighbor}
  <QuestionDialog id={openedNeighbor.id} onclose={closeDialog} />
{/if}
