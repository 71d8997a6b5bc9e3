import type { OutcomeTable } from '../datasets/corpus.ts';
import { type RaschFit, fitRaschModel } from './rasch.ts';
import REFERENCE_ABILITIES from './reference-abilities.json' with { type: 'json' };

/**
 * The 46 models whose expected failure rate defines difficulty, with their abilities from a free Rasch fit of the
 * first twelve sources. They are fixed so that a new or missing source does not move the scale.
 */
export const REFERENCE_PANEL: ReadonlyMap<string, number> = new Map(Object.entries(REFERENCE_ABILITIES));

export const hasReferenceModel = (names: readonly string[]): boolean =>
  names.some((name) => REFERENCE_PANEL.has(name));

/** The abilities over which difficulty is averaged. A bank with no reference model is its own panel. */
export function getPanelAbilities(abilityByModel: ReadonlyMap<string, number>): number[] {
  return [...(hasReferenceModel([...abilityByModel.keys()]) ? REFERENCE_PANEL : abilityByModel).values()];
}

/** Fits the public sources on the reference panel's scale. */
export function fitPublicScale(outcomes: OutcomeTable, source: Int32Array): RaschFit {
  if (!hasReferenceModel(outcomes.models)) return fitRaschModel(outcomes, source);
  return fitRaschModel(outcomes, source, {
    fixedAbilities: outcomes.models.map((name) => REFERENCE_PANEL.get(name) ?? null),
    panel: [...REFERENCE_PANEL.values()],
  });
}
