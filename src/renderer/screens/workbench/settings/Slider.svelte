<!-- @component Editor for one parameter: a range input, a text input, and the objective's curve in the background. -->
<script lang="ts">
  import {
    PARAMETERS,
    createParameterSchema,
    type ParameterName,
  } from '../../../../core/scoring/parameters.ts';
  import Tooltip from '../../../components/Tooltip.svelte';

  interface Props {
    name: ParameterName;
    value: number;
    /** `at` is the parameter value; `height` is the normalized objective, from 0 (worst) to 1 (best). */
    curve?: { at: number; height: number }[];
    disabled: boolean;
    onmove: (value: number) => void;
    /** Undoes every `onmove` since the last `onrelease`. */
    onrevert: () => void;
    onrelease: () => void;
  }

  const { name, value, curve = [], disabled, onmove, onrevert, onrelease }: Props = $props();
  const { label, help, min, max, step, default: defaultValue } = $derived(PARAMETERS[name]);
  const toTrackFraction = (parameterValue: number) => (parameterValue - min) / (max - min);
  const polylinePoints = $derived(
    curve
      .map(({ at: parameterValue, height }) => `${100 * toTrackFraction(parameterValue)},${90 - 84 * height}`)
      .join(' '),
  );

  /** The text being edited. It is displayed instead of `value` until the edit is committed. */
  let inputText: string | undefined = $state();
  const parsed = $derived(
    createParameterSchema(name, label).safeParse(
      inputText?.trim() ? Number(inputText.replace(',', '.')) : NaN,
    ),
  );
  const error = $derived(inputText?.trim() ? parsed.error?.issues[0].message : undefined);

  function handleTextInput(text: string) {
    inputText = text;
    // Typing "55" passes through the valid "5", which must not stay applied.
    if (parsed.success) onmove(parsed.data);
    else onrevert();
  }

  function commitTextInput() {
    inputText = undefined;
    onrelease();
  }
</script>

<div class={['slider', { disabled }]}>
  <div class="row small">
    <span class="grow truncate">
      <Tooltip text="{help}. The default is {defaultValue}.">{label}</Tooltip>
    </span>
    <input
      class="number"
      inputmode="decimal"
      aria-label="{label}, typed"
      aria-invalid={error !== undefined}
      {disabled}
      value={inputText ?? String(value)}
      oninput={({ currentTarget }) => handleTextInput(currentTarget.value)}
      onblur={commitTextInput}
      onkeydown={({ key }) => key === 'Enter' && !error && commitTextInput()}
    />
  </div>
  <div class="track">
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {#if polylinePoints}
        <polygon points="0,100 {polylinePoints} 100,100" />
        <polyline points={polylinePoints} />
      {/if}
      <line
        x1={100 * toTrackFraction(defaultValue)}
        x2={100 * toTrackFraction(defaultValue)}
        y1="70"
        y2="100"
      />
    </svg>
    <input
      type="range"
      aria-label={label}
      {min}
      {max}
      {step}
      {value}
      {disabled}
      style:--share="{100 * toTrackFraction(value)}%"
      oninput={({ currentTarget }) => onmove(currentTarget.valueAsNumber)}
      onchange={onrelease}
      onpointerup={onrelease}
    />
  </div>
  {#if error}<p class="small" role="alert">{error}</p>{/if}
</div>

<style>
  .slider {
    --curve-height: 20px;
  }
  .number {
    width: 54px;
    height: 24px;
    padding: 0 6px;
  }
  .track {
    position: relative;
    height: calc(var(--curve-height) + 12px);
    margin-top: 3px;
  }
  svg {
    position: absolute;
    top: 0;
    left: 7px;
    width: calc(100% - 14px);
    height: var(--curve-height);
  }
  polygon {
    fill: var(--accent-soft);
  }
  polyline,
  line {
    fill: none;
    stroke: color-mix(in srgb, var(--accent) 55%, transparent);
    stroke-width: 1.25;
    vector-effect: non-scaling-stroke;
  }
  line {
    stroke: var(--border-strong);
  }
  [type='range'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    padding-top: calc(var(--curve-height) - 9px);
    appearance: none;
    border-radius: var(--radius);
    background: linear-gradient(to right, var(--accent) var(--share), var(--border-strong) var(--share)) 7px
      var(--curve-height) / calc(100% - 14px) 3px no-repeat;
  }
  [type='range']::-webkit-slider-thumb {
    width: 14px;
    height: 14px;
    appearance: none;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
    cursor: grab;
  }
  [type='range']::-moz-range-thumb {
    width: 10px;
    height: 10px;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
  }
  .disabled svg {
    opacity: 0.4;
  }
  p {
    color: var(--danger);
  }
  @media (height > 820px) {
    .slider {
      --curve-height: 30px;
      padding-top: 4px;
    }
  }
</style>
