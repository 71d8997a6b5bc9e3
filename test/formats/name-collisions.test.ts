import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { decodeCbor, encodeCbor } from '../../src/engine/storage/bytes.ts';
import { createTestEngine } from '../support/engine.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { getHomeFiles, readExpected } from './support/fixtures.ts';
import { readBankRows } from './support/stored-data.ts';

const expected = readExpected('stored-data').summary;
const ids = expected.questions.map(({ id }) => id);

/** The format-1 bank, as if the user had chosen the source and model names in `newNames`. */
function openRenamedBank(newNames: Record<string, string>) {
  const home = createTempDirectory(getHomeFiles('summary'));
  const db = new Sqlite(join(home, 'bank.sqlite'));
  db.pragma('foreign_keys = OFF');
  for (const column of [
    'sources.name',
    'questions.source',
    'outcomes.model',
    'model_notes.model',
    'model_notes.merged_into',
  ]) {
    const [table, field] = column.split('.');
    for (const [name, newName] of Object.entries(newNames))
      db.prepare(`UPDATE ${table} SET ${field} = ? WHERE ${field} = ?`).run(newName, name);
  }
  for (const { name, data } of db.prepare('SELECT name, data FROM fits').all()) {
    const fit = decodeCbor(data);
    for (const entry of name === 'own' ? fit.models : fit.sources)
      entry.name = newNames[entry.name] ?? entry.name;
    db.prepare('UPDATE fits SET data = ? WHERE name = ?').run(encodeCbor(fit), name);
  }
  db.close();
  return createTestEngine(home);
}

async function expectOutcomes(engine, newNames: Record<string, string>) {
  const listRows = ({ questions }, rename) =>
    questions.map(({ source, outcomes }) => [
      rename(source),
      Object.fromEntries(outcomes.map(({ model, score }) => [rename(model), score])),
    ]);
  const actual = await readBankRows(engine, ids);
  expect(actual.counts).toEqual(expected.counts);
  expect(listRows(actual, (name) => name)).toEqual(listRows(expected, (name) => newNames[name] ?? name));
  return actual;
}

it('renames a user source whose name is now public, to a name that is free', async () => {
  const engine = openRenamedBank({ invoices: 'IFEval', audit: 'my-ifeval', recorded: 'xstest' });
  const newNames = { invoices: 'my-ifeval-2', audit: 'my-ifeval', recorded: 'my-xstest' };
  const { sources } = await expectOutcomes(engine, newNames);
  expect(sources).toEqual(
    expected.sources.map((source) => ({ ...source, name: newNames[source.name] ?? source.name })),
  );
});

it('merges a spelling that is now an alias, and a corrected file replaces its outcome', async () => {
  const engine = openRenamedBank({ 'house-7b': 'o3', 'island-3b': 'x-ai/island-3b:free' });
  const { questions } = await expectOutcomes(engine, { 'house-7b': 'o3-2025-04-16' });
  const { merges, modelNames } = await engine.call('bank.info', {});
  expect(merges).toContainEqual({ from: 'o3', into: 'o3-2025-04-16' });
  expect(modelNames.filter((name) => /^o3(-2025-04-16)?$|island/.test(name)).sort()).toEqual([
    'island-3b',
    'o3-2025-04-16',
  ]);

  const { id, prompt, source } = questions.find((question) => question.id === 3);
  const path = createTempFile('corrected.json', JSON.stringify([{ prompt, model: 'o3', score: 0.25 }]));
  await engine.call('import.run', { files: [engine.files.add(path)], choices: { source } });
  expect((await engine.call('bank.question', { id })).outcomes).toContainEqual({
    model: 'o3-2025-04-16',
    score: 0.25,
  });
});

it('keeps two spellings apart if both have an outcome on one question', async () => {
  const newNames = { 'house-7b': 'claude-3.5-sonnet', 'deepseek-instruct-6.7b': 'claude-3-5-sonnet' };
  const engine = openRenamedBank(newNames);
  await expectOutcomes(engine, newNames);
  const { modelNames } = await engine.call('bank.info', {});
  expect(modelNames).toContain('claude-3.5-sonnet');
});
