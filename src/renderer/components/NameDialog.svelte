<!-- @component Prompts for a name. If `onname` rejects, the dialog stays open and shows the error. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { LatestTask } from '../state/latest-task.svelte.ts';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import Field from './Field.svelte';

  interface Props {
    title: string;
    /** Label of the submit button, such as "Save". */
    action: string;
    initial?: string;
    hint?: string;
    onname: (name: string) => Promise<unknown>;
    onclose: () => void;
  }

  const { title, action, initial = '', hint, onname, onclose }: Props = $props();
  let name = $state(untrack(() => initial));
  const submitTask = new LatestTask<void>();
</script>

<Dialog
  {title}
  width="400px"
  {onclose}
  onsubmit={() => submitTask.run(() => onname(name.trim()).then(onclose))}
>
  <Field label="Name" {hint} error={submitTask.error?.message}>
    <input bind:value={name} onfocus={({ currentTarget }) => currentTarget.select()} />
  </Field>
  {#snippet actions()}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={!name.trim() || submitTask.isLoading}>{action}</Button>
  {/snippet}
</Dialog>
