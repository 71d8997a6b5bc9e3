<!-- @component For an imported model with no questions in common with the bank's models, offers two ways to set its ability: select a similar model, or export linking questions. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Button from '../../components/Button.svelte';
  import { buildChoices } from '../../components/choice.ts';
  import ErrorNotice from '../../components/ErrorNotice.svelte';
  import FullBankOffer from '../../components/FullBankOffer.svelte';
  import Progress from '../../components/Progress.svelte';
  import Select from '../../components/Select.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { LatestTask } from '../../state/latest-task.svelte.ts';
  import { saveTable } from '../../state/save-table.ts';
  import { status } from '../../state/status.svelte.ts';

  interface Props {
    name: string;
  }

  const { name }: Props = $props();
  const placementTask = new LatestTask<unknown>();
  let showsFullBankOffer = $state(false);

  const models = $derived(status.bank?.abilities ?? []);
  const model = $derived(models.find((other) => other.name === name));
  const publicModelNames = $derived(
    models.filter(({ layer: partition }) => partition === 'public').map((other) => other.name),
  );
  const isSummary = $derived(status.bank?.kind === 'summary');

  async function exportQuestions() {
    showsFullBankOffer = isSummary;
    if (!isSummary)
      await saveTable('linking-questions.csv', (file) => callOperation('bank.exportLinking', { file }));
  }
</script>

{#if model?.placement === 'average' || model?.placement === 'resembles'}
  <section class="stack tight" aria-label="Place {name} on the scale">
    <h3 class="truncate">Place <bdi>{name}</bdi> on the scale</h3>
    <p class="muted small">
      It shares no question with the bank’s models, so its ability is
      {model.resembles
        ? `taken to be that of ${model.resembles}`
        : Math.abs(model.ability) < 0.005
          ? 'taken as average'
          : 'relative to the other models on its questions, whose mean is taken as average'}. To measure it,
      run it on 100 public questions, fill in their “correct” column and import that file.
    </p>
    <div class="row wrap">
      <Select
        label="It resembles"
        width="220px"
        disabled={placementTask.isLoading}
        value={model.resembles ?? null}
        choices={[{ value: null, label: 'An average model' }, ...buildChoices(publicModelNames)]}
        onchange={(resembles) =>
          placementTask.run((options) =>
            callOperation('models.resemble', { model: name, resembles }, options),
          )}
      />
      <span class="grow"></span>
      <Button icon={Download} onclick={exportQuestions}>Export 100 public questions</Button>
    </div>
    {#if placementTask.isLoading}<Progress status={placementTask.progress} />{/if}
    <ErrorNotice error={placementTask.error} onretry={placementTask.retry} />
    {#if showsFullBankOffer && isSummary}<FullBankOffer
        reason="The public questions are in the full bank."
      />{/if}
  </section>
{/if}

<style>
  section {
    padding: 10px 14px 12px;
    border-radius: var(--radius-large);
    background: var(--page);
  }
</style>
