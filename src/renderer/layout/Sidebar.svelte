<script lang="ts">
  import logo from '../logo.svg';
  import { SCREENS } from '../screens/index.ts';
  import { navigation, openScreen } from '../state/navigation.svelte.ts';

  const current = $derived(
    SCREENS.find(({ name }) => name === navigation.current)?.parentScreen ?? navigation.current,
  );
</script>

<nav aria-label="Screens">
  <p class="brand row"><img src={logo} alt="" width="24" height="24" /><span>ToGMAL</span></p>
  {#each SCREENS.filter(({ parentScreen }) => !parentScreen) as { name, title, icon: Icon } (name)}
    <button
      type="button"
      class="row"
      aria-current={current === name ? 'page' : undefined}
      onclick={() => openScreen(name)}
    >
      <Icon size={17} aria-hidden="true" />
      {title}
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    gap: 2px;
    width: 184px;
    padding: 10px;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  .brand {
    padding: 9px 7px 17px;
    font-size: 15px;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  button {
    gap: 10px;
    padding: 7px 10px;
    border-radius: var(--radius);
    color: var(--text-muted);
    font-weight: 500;
  }
  button:last-child {
    margin-top: auto;
  }
  button:hover {
    background: var(--sunken);
    color: var(--text);
  }
  button[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  @media (width < 1240px) {
    nav {
      gap: 4px;
      width: 78px;
      padding: 10px 5px;
    }
    .brand {
      justify-content: center;
    }
    .brand span {
      display: none;
    }
    button {
      flex-direction: column;
      gap: 3px;
      padding: 8px 0 6px;
      font-size: 11px;
      text-align: center;
    }
  }
</style>
