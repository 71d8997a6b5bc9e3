import { writeFile } from 'node:fs/promises';
import { parse } from 'node:path';
import { z } from 'zod';
import { DEFAULT_PARAMETERS, parametersSchema } from '../../../core/scoring/parameters.ts';
import { type FileKind, assertExpectedExtension } from '../../storage/file-kinds.ts';
import { generateUniqueName, nameSchema } from '../../storage/names.ts';
import { writeOutputFile } from '../../storage/output-file.ts';
import { readJsonDocument } from '../../tables/formats/json.ts';
import { tryParseJson } from '../../tables/json-text.ts';
import { withFileErrors } from '../../tables/read-errors.ts';
import type { SavedPreset } from './store.ts';

const PRESET_FILE_KIND: FileKind = {
  description: 'a preset',
  matches: (head) => fileSchema.safeParse(tryParseJson(head)).success,
};

const fileSchema = z.strictObject({
  name: nameSchema.optional(),
  parameters: parametersSchema.partial(),
  domains: z.record(z.string(), parametersSchema.partial()).default({}),
  bank: z.enum(['summary', 'full']).optional(),
});

/**
 * An omitted parameter takes its default value, or within a domain the file's global value. `resolveDomainName`
 * returns the bank's spelling of a domain, or throws.
 */
export function readPresetFile(
  path: string,
  resolveDomainName: (name: string) => string,
): Promise<SavedPreset> {
  return withFileErrors(path, async () => {
    const parsed = fileSchema.safeParse(await readJsonDocument(path));
    if (!parsed.success) {
      throw new Error(
        parsed.error.issues
          .slice(0, 3)
          .map(({ path, message }) => `${path.join('.') || 'the preset'}: ${message}`)
          .join('; '),
      );
    }
    const { name = generateUniqueName(parse(path).name, []), domains, bank } = parsed.data;
    const parameters = { ...DEFAULT_PARAMETERS, ...parsed.data.parameters };
    const overrides = Object.entries(domains).map(
      ([domain, domainParameters]) =>
        [resolveDomainName(domain), { ...parameters, ...domainParameters }] as const,
    );
    return { name, parameters, domains: Object.fromEntries(overrides), bank };
  });
}

export async function writePresetFile(path: string, preset: SavedPreset): Promise<void> {
  assertExpectedExtension(path, 'json');
  await writeOutputFile(path, PRESET_FILE_KIND, (temporaryPath) =>
    writeFile(temporaryPath, `${JSON.stringify(preset, null, 2)}\n`),
  );
}
