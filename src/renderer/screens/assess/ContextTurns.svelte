<!-- @component Edits the system prompt and the turns that come before the request. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import type { Turn } from '../../../core/prompts/conversation.ts';
  import Button from '../../components/Button.svelte';
  import { capitalize } from '../../text/format.ts';

  interface Props {
    turns: Turn[];
    onremove: () => void;
  }

  let { turns = $bindable(), onremove }: Props = $props();
  let list: HTMLElement;

  const getTurnName = ({ role }: Turn, index: number) => `${role} turn ${index + 1}`;

  async function insertTurns(index: number, ...roles: Turn['role'][]) {
    turns = turns.toSpliced(index, 0, ...roles.map((role) => ({ role, content: '' })));
    await tick();
    list.querySelectorAll('textarea')[index].focus();
  }

  function removeTurn(index: number) {
    turns = turns.toSpliced(index, 1);
    onremove();
  }
</script>

<ul bind:this={list}>
  {#each turns as turn, index (turn)}
    <li class="row">
      <span class="muted small">{capitalize(turn.role)}</span>
      <textarea
        class="grow"
        bind:value={turn.content}
        aria-label={capitalize(getTurnName(turn, index))}
        dir="auto"
        spellcheck="false"></textarea>
      <Button
        small
        variant="quiet"
        icon={X}
        label="Remove {getTurnName(turn, index)}"
        onclick={() => removeTurn(index)}
      />
    </li>
  {/each}
</ul>
<div class="row">
  {#if !turns.some(({ role }) => role === 'system')}
    <Button small variant="quiet" icon={Plus} onclick={() => insertTurns(0, 'system')}>System prompt</Button>
  {/if}
  <Button small variant="quiet" icon={Plus} onclick={() => insertTurns(turns.length, 'user', 'assistant')}>
    Earlier turns
  </Button>
</div>

<style>
  ul {
    max-height: 30vh;
    overflow: auto;
  }
  li {
    align-items: start;
    padding: 5px 12px 5px 16px;
    border-bottom: 1px solid var(--border);
  }
  span {
    width: 60px;
    padding-top: 4px;
    font-weight: 500;
  }
  textarea {
    max-height: 86px;
    padding: 2px 6px;
    border-color: transparent;
    field-sizing: content;
    resize: none;
  }
  div {
    gap: 0;
    padding: 5px 8px 0;
  }
</style>
