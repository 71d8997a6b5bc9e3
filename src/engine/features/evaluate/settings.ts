import type { ScoringParameters } from '../../../core/scoring/parameters.ts';
import { type Preset, applyOverrides } from '../../../core/scoring/preset.ts';
import type { Workspace } from '../../storage/workspace.ts';
import { getPresetByName } from '../presets/store.ts';
import type { SettingsInput } from './request.ts';

/**
 * The requested preset with `request.parameters` applied to every domain. Its name ends in "(modified)" if any
 * override was given.
 */
export function resolveEvaluationPreset(workspace: Workspace, request: SettingsInput): Preset {
  const { name, parameters, domains } = getPresetByName(workspace, request.preset);
  const override = (presetParameters: ScoringParameters) =>
    applyOverrides(presetParameters, request.parameters);
  const isModified = [parameters, ...Object.values(domains)].some(
    (presetParameters) => override(presetParameters).isModified,
  );
  return {
    name: isModified ? `${name} (modified)` : name,
    parameters: override(parameters).parameters,
    domains: Object.fromEntries(
      Object.entries(domains).map(([domain, presetParameters]) => [
        domain,
        override(presetParameters).parameters,
      ]),
    ),
  };
}
