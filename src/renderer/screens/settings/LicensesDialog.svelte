<script lang="ts">
  import Dialog from '../../components/Dialog.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { createQuery } from '../../state/query.svelte.ts';
  import type { License } from './license.ts';

  interface Props {
    onclose: () => void;
  }

  const { onclose }: Props = $props();
  const licensesQuery = createQuery(async () => (await (await fetch('licences.json')).json()) as License[]);
</script>

<Dialog title="Licences" width="680px" {onclose}>
  <p class="muted">
    The app is built with these packages. The embedding model is under Apache 2.0, each source of questions is
    credited with the bank, and Chromium's notices are in <code>LICENSES.chromium.html</code> in the desktop app's
    folder.
  </p>
  <Loaded from={licensesQuery}>
    {#snippet children(licenses)}
      <div class="stack tight">
        {#each licenses as { name, version, identifier, text } (name)}
          <details>
            <summary>{name} <span class="muted">{version} · {identifier}</span></summary>
            <pre>{text ?? `Under the ${identifier} licence; the package holds no text of it.`}</pre>
          </details>
        {/each}
      </div>
    {/snippet}
  </Loaded>
</Dialog>
