<script lang="ts">
  import { describeTaskKind, type TaskKindMatch } from '../../../core/scoring/task-kinds.ts';
  import Term from '../../components/Term.svelte';
  import { capitalize } from '../../text/format.ts';

  interface Props {
    matches: readonly TaskKindMatch[];
  }

  const { matches }: Props = $props();
</script>

{#if matches.length > 0}
  <div class="small">
    <p class="muted"><Term name="taskKinds" /></p>
    <ul>
      {#each matches as match (match.kind)}
        <li>
          <strong>{capitalize(match.kind)}:</strong> <span class="muted">{describeTaskKind(match)}</span>
        </li>
      {/each}
    </ul>
  </div>
{/if}
