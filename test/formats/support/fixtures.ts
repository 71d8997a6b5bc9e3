import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const FIXTURE_DIRECTORY = join(import.meta.dirname, '../../fixtures/format-1');
export const BACKUP_PATH = join(FIXTURE_DIRECTORY, 'backup.zip');

export const readFixture = (name: string) => gunzipSync(readFileSync(join(FIXTURE_DIRECTORY, `${name}.gz`)));

export const readExpected = (name: 'stored-data' | 'scores') =>
  JSON.parse(readFixture(`${name}.json`).toString());

/** The files of a format-1 home, by name. */
export const getHomeFiles = (bank: 'summary' | 'public') => ({
  'bank.sqlite': readFixture(`${bank}-bank.sqlite`),
  'workspace.sqlite': readFixture('workspace.sqlite'),
});
