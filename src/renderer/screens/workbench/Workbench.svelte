<script lang="ts">
  import Loaded from '../../components/Loaded.svelte';
  import { callOperation } from '../../rpc/client.ts';
  import { createQuery } from '../../state/query.svelte.ts';
  import Panels from './Panels.svelte';

  const stored = createQuery((options) => callOperation('workbench.get', {}, options));
  const presets = createQuery(
    (options) => callOperation('presets.list', {}, options),
    ['presets', 'preset-choices'],
  );
</script>

<Loaded from={stored}>
  {#snippet children(storedState)}
    <Loaded from={presets}>
      {#snippet children(presetList)}<Panels stored={storedState} presets={presetList} />{/snippet}
    </Loaded>
  {/snippet}
</Loaded>
