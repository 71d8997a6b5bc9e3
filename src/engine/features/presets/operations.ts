import { z } from 'zod';
import { resolveDomainName } from '../../bank/names.ts';
import { getBankKind } from '../../bank/public-fit.ts';
import { getBankSnapshot } from '../../bank/snapshot.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import { generateUniqueName, nameSchema } from '../../storage/names.ts';
import { defineOperation } from '../define-operation.ts';
import { settingsSchema } from './schema.ts';
import {
  listPresets,
  assignPresetRole,
  PRESET_ROLES,
  getPresetForRole,
  getPresetByName,
  assertNotDefaultPreset,
  removePreset,
  renamePreset,
  savePreset,
} from './store.ts';

export const presetOperations = {
  'presets.active': defineOperation({
    input: z.object({}),
    run: ({ workspace }) => getPresetByName(workspace),
  }),

  'presets.list': defineOperation({
    input: z.object({}),
    run: ({ workspace }) => ({
      presets: listPresets(workspace),
      active: getPresetForRole(workspace, 'active'),
      pinned: getPresetForRole(workspace, 'pinned'),
    }),
  }),

  'presets.choose': defineOperation({
    input: z.object({ name: z.string(), role: z.enum(PRESET_ROLES) }),
    run: ({ workspace }, { name, role }) => assignPresetRole(workspace, role, name),
  }),

  /** Validates `name` as `presets.save` does, so that a client can check it before running a search. */
  'presets.checkName': defineOperation({
    input: z.object({ name: nameSchema }),
    run: (_, { name }) => assertNotDefaultPreset(name),
  }),

  'presets.save': defineOperation({
    input: settingsSchema.extend({ name: nameSchema, replace: z.boolean().default(false) }),
    run: ({ workspace, bank }, { name, parameters, domains, replace }) =>
      savePreset(workspace, { name, parameters, domains, bank: getBankKind(bank) }, replace),
  }),

  'presets.rename': defineOperation({
    input: z.object({ from: z.string(), name: nameSchema }),
    run: ({ workspace }, { from, name }) => renamePreset(workspace, from, name),
  }),

  'presets.remove': defineOperation({
    input: z.object({ name: z.string() }),
    run: ({ workspace }, { name }) => removePreset(workspace, name),
  }),

  /** Never overwrites a preset: a duplicate name gets a numeric suffix. */
  'presets.import': defineOperation({
    input: z.object({ file: fileHandleSchema }),
    async run(context, { file }) {
      const { readPresetFile } = await import('./preset-file.ts');
      const snapshot = await getBankSnapshot(context);
      const importedPreset = await readPresetFile(context.files.getPath(file), (domain) =>
        resolveDomainName(snapshot, domain),
      );
      const preset = {
        ...importedPreset,
        name: generateUniqueName(importedPreset.name, listPresets(context.workspace)),
      };
      savePreset(context.workspace, preset, false);
      return preset;
    },
  }),

  'presets.export': defineOperation({
    input: z.object({ name: z.string(), file: fileHandleSchema }),
    async run({ workspace, files }, { name, file }) {
      const { writePresetFile } = await import('./preset-file.ts');
      await writePresetFile(files.getOutputPath(file), getPresetByName(workspace, name));
    },
  }),
};
