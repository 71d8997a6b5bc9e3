<script lang="ts">
  import { type Run, RUN_KINDS } from '../../../core/evaluation/run.ts';
  import type { OperationInput } from '../../../engine/api/operations.ts';
  import { IMPORT_EXTENSIONS } from '../../../shared/file-types.ts';
  import Button from '../../components/Button.svelte';
  import FullBankOffer from '../../components/FullBankOffer.svelte';
  import { pickFiles } from '../../rpc/platform.ts';
  import { status } from '../../state/status.svelte.ts';
  import { RUN_KIND_LABELS } from './run-text.ts';

  interface Props {
    disabled?: boolean;
    /** A request with a file has no `choices` yet. */
    onstart: (request: OperationInput<'evaluate'>) => void;
  }

  const { disabled = false, onstart }: Props = $props();
  const isFullBank = $derived(status.bank?.kind === 'full');
  const hasUserRows = $derived(status.bank?.sources.some(({ layer: partition }) => partition === 'own'));

  const METHOD_DESCRIPTIONS: Record<Run['kind'], string> = {
    folds: 'Splits the bank in five and scores each part from the other four.',
    source: 'Scores each source from all the others. This is where the scores are weakest.',
    file: 'Takes any table or log that you could import. Rows already in the bank are left out.',
  };

  async function startFileRun() {
    const [file] = await pickFiles({ extensions: IMPORT_EXTENSIONS });
    if (file) onstart({ kind: 'file', file });
  }
</script>

<ul>
  {#each RUN_KINDS as kind (kind)}
    {const { name, question } = RUN_KIND_LABELS[kind]}
    <li class="stack tight">
      <h3>{name}</h3>
      <p>{question}</p>
      <p class="muted small grow">{METHOD_DESCRIPTIONS[kind]}</p>
      <div class="row wrap">
        {#if kind === 'file'}
          <Button {disabled} onclick={startFileRun}>Choose a file…</Button>
        {:else}
          <Button
            variant={kind === 'folds' && isFullBank ? 'primary' : 'normal'}
            disabled={disabled || !isFullBank}
            onclick={() => onstart({ kind })}
          >
            {kind === 'folds' ? 'Cross-validate' : 'Leave each source out'}
          </Button>
        {/if}
        {#if kind === 'folds' && hasUserRows}
          <Button {disabled} onclick={() => onstart({ kind, layer: 'own' })}>Only my rows</Button>
        {/if}
      </div>
    </li>
  {/each}
</ul>
{#if status.bank && !isFullBank}
  <FullBankOffer reason="Testing on the public questions needs the full bank. Your own can be tested now." />
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--gap);
  }
  li {
    padding: 14px 16px 16px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  div {
    margin-top: 8px;
  }
</style>
