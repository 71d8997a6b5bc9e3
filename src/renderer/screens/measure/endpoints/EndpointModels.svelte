<!-- @component Lists the models of one endpoint as checkboxes or radio buttons. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { EndpointSummary } from '../../../../engine/features/measure/endpoint-operations.ts';
  import { callOperation } from '../../../rpc/client.ts';
  import { createQuery } from '../../../state/query.svelte.ts';
  import RemoteTag from './RemoteTag.svelte';
  import type { ServerModelChoice } from './server-model.ts';

  interface Props {
    endpoint: EndpointSummary;
    chosen: ServerModelChoice[];
    /** The name of the radio group; undefined if several models can be chosen. */
    radioGroup: string | undefined;
  }

  let { endpoint, chosen = $bindable(), radioGroup }: Props = $props();
  const { name, isRemote, needsConsent } = untrack(() => endpoint);
  const modelsQuery = createQuery((options) =>
    needsConsent ? undefined : callOperation('endpoints.models', { name }, options),
  );

  const isChosen = (model: string) =>
    chosen.some((choice) => choice.endpoint === name && choice.model === model);

  function toggleModel(model: string, isModelRemote: boolean) {
    const others = chosen.filter((choice) => choice.endpoint !== name || choice.model !== model);
    const choice = { endpoint: name, model, isRemote: isModelRemote };
    if (radioGroup) chosen = [choice];
    else chosen = isChosen(model) ? others : [...others, choice];
  }

  function setTypedModel(model: string) {
    const others = radioGroup ? [] : chosen.filter((choice) => choice.endpoint !== name);
    chosen = model ? [...others, { endpoint: name, model, isRemote }] : others;
  }
</script>

<span class="name muted small truncate" title={endpoint.url}>{name}</span>
<div class="row wrap" role="group" aria-label={name}>
  {#if needsConsent}
    <RemoteTag /><span class="muted small">Needs your consent in Settings.</span>
  {:else if modelsQuery.error}
    <p class="muted small verbatim">
      {modelsQuery.error.message}
      <button type="button" class="link" onclick={modelsQuery.retry}>Try again</button>
    </p>
  {:else if modelsQuery.value}
    {#each modelsQuery.value.models as model (model.name)}
      <label class="row">
        <input
          type={radioGroup ? 'radio' : 'checkbox'}
          name={radioGroup}
          checked={isChosen(model.name)}
          disabled={model.needsConsent}
          onchange={() => toggleModel(model.name, model.isRemote)}
        />
        <bdi class="truncate">{model.name}</bdi>
        {#if model.isRemote}<RemoteTag />{/if}
        {#if model.needsConsent}<span class="muted small">needs consent in Settings</span>{/if}
      </label>
    {:else}
      <input
        aria-label="Model on {name}"
        placeholder="It lists no model. Type a name."
        size="32"
        oninput={({ currentTarget }) => setTypedModel(currentTarget.value.trim())}
      />
      {#if isRemote}<RemoteTag />{/if}
    {/each}
  {:else}<span class="muted small">Listing its models…</span>{/if}
</div>

<style>
  .name {
    line-height: 26px;
  }
  div {
    gap: 4px;
    min-height: 26px;
  }
  label {
    gap: 4px;
    height: 26px;
    padding: 0 9px 0 3px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  label input {
    margin-block: 0;
  }
</style>
