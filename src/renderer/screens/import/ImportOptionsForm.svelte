<!-- @component Form for the import options. Each field shows the inferred value until the user overrides it. -->
<script lang="ts">
  import type { ImportOptions } from '../../../engine/features/importing/import-options.ts';
  import type { ImportOverview } from '../../../engine/features/importing/overview.ts';
  import { buildChoices } from '../../components/choice.ts';
  import Field from '../../components/Field.svelte';
  import Select from '../../components/Select.svelte';

  interface Props {
    overview: ImportOverview;
    choices: ImportOptions;
    isImport: boolean;
  }

  let { overview, choices = $bindable(), isImport }: Props = $props();

  const LAYOUTS = [
    { value: undefined, label: 'Automatic' },
    { value: 'wide', label: 'A column for each model' },
    { value: 'long', label: 'A row for each outcome' },
    { value: 'rate', label: 'A success rate in each row' },
  ] as const;
  const CELL_KINDS = [
    { value: 'outcomes', label: 'Outcomes: right or wrong' },
    { value: 'answers', label: 'Answers, to compare' },
  ] as const;

  const requiredOption = $derived(overview.needs?.choice);
  /** When an option is required, the file that requires it is the last one read. */
  const file = $derived(overview.files.at(requiredOption ? -1 : 0));
  const { columnReports = [], sheets = [], metrics = [], mapping, metric, format } = $derived({ ...file });
  const columns = $derived(columnReports.map(({ name }) => name));
  const isTable = $derived(mapping !== undefined || (!format && columns.length > 0 && metrics.length === 0));
  const placeholderModel = $derived(
    overview.files.find((summary) => summary.placeholderModel)?.placeholderModel,
  );
  const answerColumn = $derived(
    choices.answerColumn === undefined ? (mapping?.answer ?? null) : choices.answerColumn,
  );
  const layout = $derived(choices.layout ?? format?.name);

  const getInputText = ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
    currentTarget.value.trim() || undefined;

  /** `passMark` and `outOf` are mutually exclusive: setting one clears the other. An empty input yields null. */
  function setScale({ passMark, outOf }: { passMark?: number | null; outOf?: number | null }) {
    Object.assign(choices, { passMark: passMark ?? undefined, outOf: outOf ?? undefined });
  }
</script>

<div class="choices stack">
  {#if isImport}<Field label="Source name">
      <input
        value={choices.source ?? overview.source}
        maxlength="200"
        onchange={(event) => (choices.source = getInputText(event))}
      />
    </Field>{/if}
  {#if requiredOption === 'model' || choices.model !== undefined || overview.models.length === 1}
    <Field label="Model name" hint={placeholderModel && 'The file does not say. Type its real name.'}>
      <input
        value={choices.model ?? (placeholderModel ? '' : (overview.models[0]?.name ?? ''))}
        placeholder={placeholderModel}
        maxlength="200"
        aria-invalid={requiredOption === 'model' || (isImport && placeholderModel !== undefined)}
        onchange={(event) => (choices.model = getInputText(event))}
      />
    </Field>
  {/if}
  {#if requiredOption === 'cells' || choices.cells !== undefined}
    <Select label="The models’ cells are" labelAt="top" bind:value={choices.cells} choices={CELL_KINDS} />
  {/if}
  {#if requiredOption === undefined || requiredOption === 'passMark'}
    <div class="pair">
      <Field label="Pass mark">
        <input
          type="number"
          step="any"
          bind:value={() => choices.passMark, (passMark) => setScale({ passMark })}
          aria-invalid={requiredOption === 'passMark'}
        />
      </Field>
      <Field label="Or a share of">
        <input
          type="number"
          step="any"
          min="0"
          bind:value={() => choices.outOf, (outOf) => setScale({ outOf })}
        />
      </Field>
    </div>
  {/if}
  {#if metrics.length > 1}
    <Select
      label="Metric"
      labelAt="top"
      value={choices.metric ?? metric}
      choices={buildChoices(metrics)}
      onchange={(name) => Object.assign(choices, { metric: name, inverted: undefined })}
    />
  {/if}
  {#if sheets.length > 1}
    <Select
      label="Sheet"
      labelAt="top"
      value={choices.sheet}
      choices={[{ value: undefined, label: 'Automatic' }, ...buildChoices(sheets)]}
      onchange={(sheet) => (choices = { source: choices.source, sheet })}
    />
  {/if}
  {#if isTable}
    <Select
      label="Layout"
      labelAt="top"
      bind:value={choices.layout}
      choices={LAYOUTS}
      onchange={() => (choices.outcomeColumns = choices.modelColumn = choices.inverted = undefined)}
    />
    {#if mapping || requiredOption === 'answerColumn'}<div class="pair">
        <Select
          label="Domain column"
          labelAt="top"
          value={choices.domainColumn === undefined ? (mapping?.domain ?? null) : choices.domainColumn}
          choices={[{ value: null, label: 'None' }, ...buildChoices(columns)]}
          onchange={(name) => (choices.domainColumn = name)}
        />
        <Select
          label="Expected answers"
          labelAt="top"
          value={answerColumn}
          choices={[{ value: null, label: 'None' }, ...buildChoices(columns)]}
          onchange={(name) => (choices.answerColumn = name)}
        />
      </div>{/if}
    {#if layout === 'long'}
      <Select
        label="Model column"
        labelAt="top"
        value={choices.modelColumn ?? mapping?.model}
        choices={[{ value: undefined, label: 'Automatic' }, ...buildChoices(columns)]}
        onchange={(name) => (choices.modelColumn = name)}
      />
    {/if}
  {/if}
  {#if overview.sharedPrefix}
    <div>
      <label class="row">
        <input type="checkbox" bind:checked={choices.stripPrefix} />Strip the shared opening
      </label>
      <p class="prefix muted small verbatim">{overview.sharedPrefix}</p>
    </div>
  {/if}
</div>

<style>
  .choices {
    gap: 10px;
  }
  .pair {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 8px;
  }
  label {
    gap: 4px;
    min-height: 24px;
  }
  .prefix {
    max-height: 4.5em;
    margin-left: 24px;
    overflow: hidden;
  }
</style>
