import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import { DEFAULT_PORT, portSchema } from '../server/port.ts';
import { getErrorMessage } from '../shared/errors.ts';

const rectangleSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

const preferencesSchema = z.object({
  window: z.object({ bounds: rectangleSchema, isMaximized: z.boolean() }).nullable().default(null),
  dialogDirectory: z.string().nullable().default(null),
  server: z
    .object({ enabled: z.boolean(), port: portSchema.catch(DEFAULT_PORT) })
    .default({ enabled: false, port: DEFAULT_PORT }),
});

/** Machine-specific settings of the desktop app, which are excluded from the workspace and from backups. */
export type Preferences = z.output<typeof preferencesSchema>;

const getPreferencesPath = () => join(app.getPath('userData'), 'desktop.json');

export function readPreferences(): Preferences {
  try {
    return preferencesSchema.parse(JSON.parse(readFileSync(getPreferencesPath(), 'utf8')));
  } catch {
    return preferencesSchema.parse({});
  }
}

export function updatePreferences(changes: Partial<Preferences>): void {
  const path = getPreferencesPath();
  try {
    writeFileSync(`${path}.new`, JSON.stringify({ ...readPreferences(), ...changes }));
    renameSync(`${path}.new`, path);
  } catch (error) {
    // Only log: a full or read-only disk must not prevent the window from closing.
    console.error(`Could not save ${path}: ${getErrorMessage(error)}`);
  }
}
