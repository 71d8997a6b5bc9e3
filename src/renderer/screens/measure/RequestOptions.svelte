<!-- @component The generation settings, collapsed until requested. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Field from '../../components/Field.svelte';
  import type { RequestForm } from './request-form.ts';

  interface Props {
    form: RequestForm;
    /** The largest number of samples; with 1 the field is omitted. */
    maxSamples: number;
    children?: Snippet;
  }

  let { form = $bindable(), maxSamples, children }: Props = $props();
</script>

<details>
  <summary class="muted small">More options</summary>
  <div class="options stack">
    <div class="numbers">
      {#if maxSamples > 1}
        <Field label="Samples">
          <input type="number" min="1" max={maxSamples} placeholder="1" bind:value={form.samples} />
        </Field>
      {/if}
      <Field label="Temperature">
        <input
          type="number"
          min="0"
          max="2"
          step="any"
          placeholder={(form.samples ?? 1) > 1 ? '0.7' : '0'}
          bind:value={form.temperature}
        />
      </Field>
      <Field label="Token limit">
        <input type="number" min="1" placeholder="4096" bind:value={form.maxTokens} />
      </Field>
      <Field label="Seed"><input type="number" min="0" placeholder="1" bind:value={form.seed} /></Field>
      <Field label="Ollama context">
        <input type="number" min="16" placeholder="Default" bind:value={form.contextTokens} />
      </Field>
      <Field label="Timeout (s)">
        <input type="number" min="1" placeholder="300" bind:value={form.timeoutSeconds} />
      </Field>
    </div>
    <div class="texts">
      <Field label="System prompt"><textarea rows="2" dir="auto" bind:value={form.system}></textarea></Field>
      <Field label="Instruction after each prompt">
        <textarea rows="2" dir="auto" bind:value={form.instruction}></textarea>
      </Field>
    </div>
    {@render children?.()}
  </div>
</details>

<style>
  .options {
    gap: 10px;
    margin-top: 8px;
  }
  .numbers,
  .texts {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 8px;
  }
</style>
