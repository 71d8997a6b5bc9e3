import { z } from 'zod';
import type { BankKind } from '../../../core/scoring/assessment.ts';
import { TogmalError } from '../../../shared/errors.ts';
import { DEFAULT_PRESET, type Preset } from '../../../core/scoring/preset.ts';
import { bankKindSchema } from '../../bank/schema.ts';
import { computeNameKey } from '../../storage/names.ts';
import { defineStoredSchema } from '../../storage/stored-schema.ts';
import type { Workspace } from '../../storage/workspace.ts';
import { settingsSchema } from './schema.ts';

export interface SavedPreset extends Preset {
  /** The kind of bank in use when the preset was created. Undefined for the default preset. */
  bank?: BankKind;
}

/** Every score uses the active preset. The Workbench compares its sliders with the pinned one. */
export const PRESET_ROLES = ['active', 'pinned'] as const;

type PresetRole = (typeof PRESET_ROLES)[number];

const DEFAULT_KEY = computeNameKey(DEFAULT_PRESET.name);

const savedPresetSchema = defineStoredSchema<SavedPreset>()(() =>
  settingsSchema.extend({ name: z.string(), bank: bankKindSchema.optional() }),
);

export const PRESETS = { name: 'presets', schema: savedPresetSchema };
export const PRESET_CHOICES = { name: 'preset-choices', schema: z.string() };

const getPresetCollection = (workspace: Workspace) => workspace.getCollection(PRESETS);
const getSelectionCollection = (workspace: Workspace) => workspace.getCollection(PRESET_CHOICES);

export const listPresets = (workspace: Workspace): SavedPreset[] => [
  DEFAULT_PRESET,
  ...getPresetCollection(workspace).list(),
];

const getKeyForRole = (workspace: Workspace, role: PresetRole) =>
  getSelectionCollection(workspace).get(role) ?? DEFAULT_KEY;

export const getPresetForRole = (workspace: Workspace, role: PresetRole): SavedPreset =>
  getPresetCollection(workspace).get(getKeyForRole(workspace, role)) ?? DEFAULT_PRESET;

/** The preset called `name`, or the active preset if `name` is undefined. */
export function getPresetByName(workspace: Workspace, name?: string): SavedPreset {
  if (name === undefined) return getPresetForRole(workspace, 'active');
  const preset =
    computeNameKey(name) === DEFAULT_KEY
      ? DEFAULT_PRESET
      : getPresetCollection(workspace).get(computeNameKey(name));
  if (preset) return preset;
  const names = listPresets(workspace).map((candidate) => candidate.name);
  throw new TogmalError('invalid-input', `Unknown preset "${name}". The presets are: ${names.join(', ')}.`);
}

export function assignPresetRole(workspace: Workspace, role: PresetRole, name: string): void {
  getSelectionCollection(workspace).put(role, computeNameKey(getPresetByName(workspace, name).name));
}

export function assertNotDefaultPreset(name: string): void {
  if (computeNameKey(name) !== DEFAULT_KEY) return;
  throw new TogmalError(
    'invalid-input',
    `"${DEFAULT_PRESET.name}" is built in and cannot be changed. Use another name.`,
  );
}

export function savePreset(workspace: Workspace, preset: SavedPreset, replace: boolean): void {
  assertNotDefaultPreset(preset.name);
  workspace.runInTransaction(() => {
    const existing = getPresetCollection(workspace).get(computeNameKey(preset.name));
    if (existing && !replace)
      throw new TogmalError('invalid-input', `There is already a preset called "${existing.name}".`);
    getPresetCollection(workspace).put(computeNameKey(preset.name), preset);
  });
}

/** Deletes the preset `name` and reassigns its roles to `replacementName`. */
export function removePreset(
  workspace: Workspace,
  name: string,
  replacementName = DEFAULT_PRESET.name,
): void {
  assertNotDefaultPreset(name);
  workspace.runInTransaction(() => {
    const key = computeNameKey(getPresetByName(workspace, name).name);
    for (const role of PRESET_ROLES)
      if (getKeyForRole(workspace, role) === key) assignPresetRole(workspace, role, replacementName);
    getPresetCollection(workspace).remove(key);
  });
}

export function renamePreset(workspace: Workspace, oldName: string, newName: string): void {
  workspace.runInTransaction(() => {
    const isSameKey = computeNameKey(oldName) === computeNameKey(newName);
    savePreset(workspace, { ...getPresetByName(workspace, oldName), name: newName }, isSameKey);
    if (!isSameKey) removePreset(workspace, oldName, newName);
  });
}
