import { DEFAULT_PARAMETERS, type ScoringParameters } from './parameters.ts';

export interface Settings {
  parameters: ScoringParameters;
  /** Per-domain overrides, which replace `parameters` for prompts of that domain. */
  domains: Record<string, ScoringParameters>;
}

export interface Preset extends Settings {
  name: string;
}

export const DEFAULT_PRESET: Readonly<Preset> = {
  name: 'Default',
  parameters: DEFAULT_PARAMETERS,
  domains: {},
};

export function hasOverride(preset: Pick<Preset, 'domains'>, domain: string): boolean {
  return Object.hasOwn(preset.domains, domain);
}

export function resolveDomainParameters(preset: Settings, domain: string): ScoringParameters {
  return hasOverride(preset, domain) ? preset.domains[domain] : preset.parameters;
}

/**
 * Returns a copy of `settings` with `changes` applied to the override of `domain` (created from the shared
 * parameters if absent), or to the shared parameters when `domain` is null.
 */
export function applyParameterChanges(
  settings: Settings,
  domain: string | null,
  changes: Partial<ScoringParameters>,
): Settings {
  const { parameters, domains } = settings;
  if (domain === null) return { parameters: { ...parameters, ...changes }, domains };
  return {
    parameters,
    domains: { ...domains, [domain]: { ...resolveDomainParameters(settings, domain), ...changes } },
  };
}

/** `saved` with the defined values of `overrides` in place. It is modified only if one of them differs. */
export function applyOverrides(
  saved: ScoringParameters,
  overrides: Partial<ScoringParameters> = {},
): { parameters: ScoringParameters; isModified: boolean } {
  const changes = Object.entries(overrides).filter(
    ([name, value]) => value !== undefined && value !== saved[name as keyof ScoringParameters],
  );
  return { parameters: { ...saved, ...Object.fromEntries(changes) }, isModified: changes.length > 0 };
}
