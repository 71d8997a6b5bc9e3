<script lang="ts">
  import type { GroupTotal } from '../../../core/explore/totals.ts';
  import type { CallOptions } from '../../../shared/protocol.ts';
  import { callOperation } from '../../rpc/client.ts';
  import { formatCount } from '../../text/format.ts';
  import JobDialog from './JobDialog.svelte';

  interface Props {
    source: GroupTotal;
    onclose: () => void;
  }

  const { source, onclose }: Props = $props();

  async function removeSource(options: CallOptions) {
    await callOperation('bank.remove', { source: source.name }, options);
    return `Removed ${source.name}.`;
  }
</script>

<JobDialog title="Remove {source.name}?" verb="Remove" isDangerous task={removeSource} {onclose}>
  <p>
    Its results on {formatCount(source.questions, 'question')} leave the bank, and scores no longer learn from them.
    The file that you imported stays as it is.
  </p>
</JobDialog>
