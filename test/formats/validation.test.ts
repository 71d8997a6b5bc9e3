import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { decodeSummary, SUMMARY_FILE } from '../../src/engine/bank/summary-file.ts';
import { encodeCbor, decodeCbor } from '../../src/engine/storage/bytes.ts';
import { openDatabase } from '../../src/engine/storage/database.ts';
import { createTestEngine } from '../support/engine.ts';
import { createTempFile, createTempDirectory } from '../support/files.ts';
import { getHomeFiles } from './support/fixtures.ts';
import { readDocuments } from './support/stored-data.ts';

const createHome = () => createTempDirectory(getHomeFiles('public'));

function editDatabase(home: string, name: 'bank' | 'workspace', edit: (db) => unknown) {
  const db = new Sqlite(join(home, `${name}.sqlite`));
  try {
    return edit(db);
  } finally {
    db.close();
  }
}

function overwriteDocuments(home: string, collection: string, json: string) {
  editDatabase(home, 'workspace', (db) =>
    db.prepare('UPDATE documents SET json = ? WHERE collection = ?').run(json, collection),
  );
}

async function restoreFromHome(engine, home: string) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level: 0 });
  for (const name of ['bank.sqlite', 'workspace.sqlite'])
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(readFileSync(join(home, name)))));
  return engine.call('backup.restore', {
    file: engine.files.add(createTempFile('edited.zip', await zip.close())),
  });
}

const matchError = (code: string, text: string) => ({ code, message: expect.stringContaining(text) });

it.each([
  'suites',
  'suite-choices',
  'presets',
  'preset-choices',
  'runs',
  'run-questions',
  'outside-runs',
  'searches',
  'workbench',
  'history',
])('reports an invalid document of collection %s as damaged', async (collection) => {
  for (const json of ['[1]', '{"id":']) {
    const home = createHome();
    overwriteDocuments(home, collection, json);
    const engine = createTestEngine(home);
    const result = collection === 'history' ? engine.call('history.list', {}) : readDocuments(engine);
    await expect(result).rejects.toMatchObject(matchError('damaged', `of collection "${collection}"`));
  }
});

it('stores migrated predictions by field name, and rejects a column of the wrong length', async () => {
  const engine = createTestEngine(createHome());
  const [{ id }] = await engine.call('runs.list', {});
  editDatabase(engine.home, 'workspace', (db) =>
    db.exec("UPDATE documents SET json = json_remove(json, '$.columns.adaptive[0]')"),
  );
  await expect(engine.call('runs.questions', { id })).rejects.toMatchObject(
    matchError(
      'damaged',
      `Document "${id}" of collection "run-questions" in workspace.sqlite is damaged (every column`,
    ),
  );
});

it.each([
  ['public', 'bands.centres', (fit) => (fit.bands.centres = [...fit.bands.centres])],
  ['own', 'correction.reach', (fit) => delete fit.correction.reach],
  ['totals', 'searchable.total', (fit) => (fit.searchable.total = 'many')],
])('reports fit %s with an invalid %s as damaged', async (name, field, corruptFit) => {
  const home = createHome();
  editDatabase(home, 'bank', (db) => {
    const fit = decodeCbor(db.prepare('SELECT data FROM fits WHERE name = ?').pluck().get(name));
    corruptFit(fit);
    db.prepare('UPDATE fits SET data = ? WHERE name = ?').run(encodeCbor(fit), name);
  });
  await expect(createTestEngine(home).call('bank.info', {})).rejects.toMatchObject(
    matchError('damaged', `Fit "${name}" in bank.sqlite is damaged (${field}`),
  );
});

it('reports a truncated or invalid summary file as damaged', () => {
  const bytes = readFileSync(SUMMARY_FILE);
  expect(() => decodeSummary(bytes.subarray(0, 1000))).toThrow('summary.cbor is damaged');
  expect(() => decodeSummary(encodeCbor({ ...(decodeCbor(bytes) as object), domains: 1 }))).toThrow(
    'damaged (domains',
  );
});

it('refuses a backup with an invalid document before it replaces anything', async () => {
  const home = createHome();
  overwriteDocuments(home, 'searches', '{}');
  const engine = createTestEngine();
  await expect(restoreFromHome(engine, home)).rejects.toMatchObject(
    matchError('damaged', 'collection "searches"'),
  );
  expect(await engine.call('bank.info', {})).toMatchObject({ kind: 'summary', questions: 0 });
});

it('refuses a bank or a backup with another encoder id, and leaves the file unchanged', async () => {
  const home = createHome();
  const migratingEngine = createTestEngine(home);
  await migratingEngine.call('bank.info', {});
  await migratingEngine.close();
  editDatabase(home, 'bank', (db) =>
    db.exec("UPDATE metadata SET value = 'acme/other' WHERE key = 'encoder_id'"),
  );
  const bytes = readFileSync(join(home, 'bank.sqlite'));
  const expected = matchError('incompatible', 'encoder "acme/other"');
  await expect(createTestEngine(home).call('bank.info', {})).rejects.toMatchObject(expected);
  await expect(restoreFromHome(createTestEngine(), home)).rejects.toMatchObject(expected);
  expect(readFileSync(join(home, 'bank.sqlite')).equals(bytes)).toBe(true);
});

it('does not migrate a bank with a corrupt page', async () => {
  const pageSize = 16_384;
  const pageNumber = editDatabase(createHome(), 'bank', (db) =>
    db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'outcomes'").pluck().get(),
  ) as number;
  const bytes = getHomeFiles('public')['bank.sqlite'].fill(
    0xff,
    (pageNumber - 1) * pageSize,
    pageNumber * pageSize,
  );
  const engine = createTestEngine(createTempDirectory({ 'bank.sqlite': bytes }));
  await expect(engine.call('bank.info', {})).rejects.toMatchObject({ code: 'damaged' });
  expect(readFileSync(join(engine.home, 'bank.sqlite')).equals(bytes)).toBe(true);
});

it('rolls back every pending migration when a function migration throws', () => {
  const path = join(createTempDirectory(), 'test.sqlite');
  const open = (...migrations) =>
    openDatabase(path, {
      displayName: 'test',
      applicationId: 1,
      migrations: ['CREATE TABLE items (value)', ...migrations],
    });
  const insertItem = (db) => db.exec('INSERT INTO items VALUES (1)');
  open().close();
  expect(() =>
    open(insertItem, () => {
      throw new Error('migration failed');
    }),
  ).toThrow('migration failed');
  const db = open(insertItem);
  expect(db.prepare('SELECT count(*) FROM items').pluck().get()).toBe(1);
  expect(db.pragma('user_version', { simple: true })).toBe(2);
  db.close();
});
