<!-- @component The responses to one prompt side by side: by model, or grouped by equivalent answers. -->
<script
  lang="ts"
  generics="Response extends ComponentProps<typeof ResponseView>['response'] & { model: number }"
>
  import type { ComponentProps } from 'svelte';
  import type { AnswerGroups } from '../../../../core/grading/group-answers.ts';
  import type { UserGrade } from './grade-keys.ts';
  import ResponseView from './ResponseView.svelte';

  interface Props {
    models: readonly { label: string; isRemote: boolean }[];
    responses: readonly Response[];
    /** If set, the responses are shown under these groups. */
    groups?: AnswerGroups['groups'];
    ongrade?: (response: Response, grade: UserGrade | null) => void;
  }

  const { models, responses, groups = [], ongrade }: Props = $props();
  let container: HTMLElement;

  const sampleCount = $derived(Math.max(0, ...responses.map(({ sample }) => sample)) + 1);
  const sections = $derived.by(() => {
    if (groups.length === 0 || responses.length === 1) return [{ title: '', members: responses }];
    return [
      ...groups.map(({ answer, members }) => ({
        title: `${members.length} of ${responses.length} ${members.length === 1 ? 'answers' : 'agree on'} “${answer}”`,
        members: members.map((index) => responses[index]),
      })),
      { title: 'No comparable answer', members: responses.filter(({ group }) => group === null) },
    ].filter(({ members }) => members.length > 0);
  });

  export function focus() {
    const firstResponse = container.querySelector('article');
    // Focusing would center the response, and scroll the verdict that it changes out of view.
    firstResponse?.focus({ preventScroll: true });
    firstResponse?.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class="sections" data-responses bind:this={container}>
  {#each sections as { title, members }, index (index)}
    <div class="stack tight" style:flex="{members.length} 1 {members.length * 250}px">
      {#if title}<h3 class="truncate small" {title}>{title}</h3>{/if}
      <div class="responses">
        {#each members as response (`${response.model} ${response.sample}`)}
          <ResponseView
            model={models[response.model]}
            {response}
            {sampleCount}
            ongrade={ongrade && ((grade) => ongrade(response, grade))}
          />
        {/each}
      </div>
    </div>
  {/each}
</div>

<style>
  .sections {
    display: flex;
    flex-wrap: wrap;
    gap: 10px;
  }
  .responses {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fit, minmax(min(240px, 100%), 1fr));
    gap: 10px;
  }
</style>
