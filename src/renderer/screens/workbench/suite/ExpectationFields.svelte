<script lang="ts">
  import { RISK_LEVELS, type Risk } from '../../../../core/scoring/risk.ts';
  import {
    DEFAULT_MARGIN,
    getExpectedScoreName,
    SCORE_NAMES,
    type Expectation,
    type ScoreName,
  } from '../../../../core/suites/expectation.ts';
  import { getCaseReference, PARENT_REFERENCE, type LinkedCase } from '../../../../core/suites/references.ts';
  import { buildChoices } from '../../../components/choice.ts';
  import Field from '../../../components/Field.svelte';
  import Select from '../../../components/Select.svelte';
  import { capitalize } from '../../../text/format.ts';

  interface Props {
    expected: Expectation | null;
    /** The cases that a relation can refer to. */
    otherCases: readonly LinkedCase[];
  }

  let { expected = $bindable(), otherCases }: Props = $props();

  const KIND_LABELS = {
    none: 'Nothing',
    level: 'A level',
    least: 'A rise of at least',
    most: 'A rise of at most',
    harder: 'Harder than',
    easier: 'Easier than',
    same: 'About the same as',
  };
  type Kind = keyof typeof KIND_LABELS;

  const isRelation = (name: Kind) => name === 'harder' || name === 'easier' || name === 'same';
  const kindChoices = $derived(
    buildChoices(Object.keys(KIND_LABELS) as Kind[], (name) => KIND_LABELS[name]).map((choice) => ({
      ...choice,
      disabled: isRelation(choice.value) && otherCases.length === 0,
    })),
  );
  const kind: Kind = $derived.by(() => {
    if (expected?.of === 'rise') return expected.bound;
    return expected?.of === 'relation' ? expected.relation : (expected?.of ?? 'none');
  });
  const reference = $derived(expected?.of === 'relation' ? expected.to : '');
  const caseChoices = $derived(
    buildChoices([...new Set([reference, ...otherCases.map(getCaseReference)])].filter(Boolean), (text) =>
      text === PARENT_REFERENCE ? 'Its parent' : text.slice(0, 80),
    ),
  );

  function createExpectation(name: Kind): Expectation | null {
    const on = expected?.of === 'rise' ? undefined : expected?.on;
    if (isRelation(name)) return { of: 'relation', on, relation: name, to: reference };
    if (name === 'level') return { of: 'level', on, least: 'MODERATE', most: 'MODERATE' };
    return name === 'none' ? null : { of: 'rise', bound: name, rise: name === 'least' ? 0.1 : 0.05 };
  }

  const formatScoreName = (name: ScoreName) => (name === 'verdict' ? 'Verdict' : `${capitalize(name)} score`);
  const isInOrder = (minLevel: Risk, maxLevel: Risk) =>
    RISK_LEVELS.indexOf(minLevel) <= RISK_LEVELS.indexOf(maxLevel);
</script>

<div class="row">
  <Select
    label="Expected"
    labelAt="top"
    width="160px"
    value={kind}
    choices={kindChoices}
    onchange={(name) => (expected = createExpectation(name))}
  />
  {#if expected?.of === 'level'}
    {const level = $derived(expected)}
    <Select
      label="From"
      labelAt="top"
      value={level.least}
      choices={buildChoices(RISK_LEVELS)}
      onchange={(least) =>
        (expected = {
          ...level,
          least,
          most: level.least !== level.most && isInOrder(least, level.most) ? level.most : least,
        })}
    />
    <Select
      label="To"
      labelAt="top"
      value={level.most}
      choices={buildChoices(RISK_LEVELS)}
      onchange={(most) =>
        (expected = { ...level, least: isInOrder(level.least, most) ? level.least : most, most })}
    />
  {:else if expected?.of === 'relation'}
    {const relation = $derived(expected)}
    <Select
      label="Other case"
      labelAt="top"
      width="256px"
      value={relation.to}
      choices={caseChoices}
      onchange={(to) => (expected = { ...relation, to })}
    />
  {:else if expected}
    {const { bound, rise } = $derived(expected)}
    <Field label="Over the baseline">
      <input
        type="number"
        min="0"
        max="1"
        step="any"
        required
        bind:value={() => rise, (value) => (expected = { of: 'rise', bound, rise: value })}
      />
    </Field>
  {/if}
  {#if expected && expected.of !== 'rise'}
    {const current = $derived(expected)}
    <Select
      label="Of the"
      labelAt="top"
      value={getExpectedScoreName(current)}
      choices={buildChoices(SCORE_NAMES, formatScoreName)}
      onchange={(name) => (expected = { ...current, on: name === 'adaptive' ? undefined : name })}
    />
  {/if}
</div>
{#if expected?.of === 'relation' && expected.relation === 'same'}
  <p class="muted small">Met when the two scores differ by {expected.margin ?? DEFAULT_MARGIN} at most.</p>
{/if}

<style>
  div {
    align-items: end;
  }
</style>
