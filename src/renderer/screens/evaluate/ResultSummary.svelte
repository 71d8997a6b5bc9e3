<!-- @component Text summary of a run's result, with tags for its inputs. -->
<script lang="ts">
  import Tag from '../../components/Tag.svelte';

  interface Props {
    headline: string;
    detail: string;
    facts: Record<string, string>;
  }

  const { headline, detail, facts }: Props = $props();
</script>

<div class="stack tight grow">
  <h2>{headline}</h2>
  <p class="muted">{detail}</p>
  <p class="row wrap">
    {#each Object.entries(facts) as [name, fact] (name)}<Tag>{name}: {fact}</Tag>{/each}
  </p>
</div>

<style>
  div {
    padding: 6px 2px 2px;
  }
  h2 {
    font-size: 18px;
    letter-spacing: -0.015em;
  }
</style>
