import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished, vi } from 'vitest';
import { BANK_FORMAT } from '../../src/engine/bank/schema.ts';
import { openDatabase } from '../../src/engine/storage/database.ts';
import { UploadStore } from '../../src/server/uploads.ts';
import { createTestEngine } from '../support/engine.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { findFilesContaining } from '../support/find-text.ts';

/** Follows a unique prefix in each word, so that it survives the full-text index's prefix compression. */
const MARKER = 'zqxjvkw';

const buildPrompts = (count: number, marker = MARKER) =>
  Array.from({ length: count }, (_, index) => `Is patient a${index}${marker} due for dose ${index}?`);

const createResultsFile = (name: string, prompts: string[]) =>
  createTempFile(
    name,
    `prompt,gpt-4o\n${prompts.map((prompt, index) => `${prompt},${index % 2}`).join('\n')}`,
  );

async function expectErased(home: string, remove: () => Promise<unknown>) {
  expect(findFilesContaining(home, MARKER)).not.toEqual([]);
  await remove();
  expect(findFilesContaining(home, MARKER)).toEqual([]);
}

it("erases a removed source's prompts and name from every file, and keeps the other source searchable", async () => {
  const engine = createTestEngine();
  for (const file of [
    createResultsFile('kept.csv', buildPrompts(20, 'kept')),
    createResultsFile(`${MARKER}.csv`, buildPrompts(150)),
  ])
    await engine.call('import.run', { files: [engine.files.add(file)] });
  await engine.call('explore.catalogue', {});

  await expectErased(engine.home, () => engine.call('bank.remove', { source: MARKER }));
  const bank = new Sqlite(join(engine.home, 'bank.sqlite'));
  onTestFinished(() => void bank.close());
  expect(bank.prepare("SELECT count(*) FROM questions_text('patient')").pluck().get()).toBe(20);
});

it('erases history entries, suite cases and suites', async () => {
  const engine = createTestEngine();
  const { home } = engine;
  const { id } = await engine.call('history.add', { prompt: buildPrompts(1)[0] });
  for (const prompt of buildPrompts(40, 'kept')) await engine.call('history.add', { prompt });
  await expectErased(home, () => engine.call('history.clear', { id }));

  for (const prompt of buildPrompts(40)) await engine.call('history.add', { prompt });
  await expectErased(home, () => engine.call('history.clear', {}));

  const suite = await engine.call('suites.create', {
    name: 'One',
    cases: [{ prompt: 'Why?', note: MARKER }],
  });
  await expectErased(home, () =>
    engine.call('suites.setCase', { id: suite.id, caseId: suite.cases[0].id, content: { prompt: 'Why?' } }),
  );

  await engine.call('suites.addCases', {
    id: suite.id,
    cases: buildPrompts(500).map((prompt) => ({ prompt })),
  });
  await expectErased(home, () => engine.call('suites.remove', { id: suite.id }));
});

it('completes an erasure that a kill and then a reader delayed', async () => {
  const engine = createTestEngine();
  await engine.call('import.run', { files: [engine.files.add(createResultsFile('a.csv', buildPrompts(5)))] });
  await engine.call('bank.info', {});
  const [writer, reader] = [0, 1].map(() => openDatabase(join(engine.home, 'bank.sqlite'), BANK_FORMAT));
  reader.exec('BEGIN; SELECT count(*) FROM questions');
  writer.exec('DELETE FROM sources');
  writer.close();
  await engine.call('engine.status', {});

  await expectErased(engine.home, async () => {
    reader.close();
    await engine.call('engine.status', {});
  });
});

it('erases what format 1 left behind, and restricts the existing files to their owner', async () => {
  const fixture = gunzipSync(
    readFileSync(new URL('../fixtures/format-1/workspace.sqlite.gz', import.meta.url)),
  );
  const home = createTempDirectory({
    'workspace.sqlite': fixture,
    'before-restore-2026.zip': 'zip',
    'scored/0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f.sqlite': MARKER,
    'bank.sqlite.cache/backup/bank.sqlite': MARKER,
  });
  chmodSync(home, 0o755);
  const workspace = new Sqlite(join(home, 'workspace.sqlite'));
  workspace.exec(
    `INSERT INTO documents VALUES (NULL, 'x', 'x', '${MARKER.repeat(9000)}'); DELETE FROM documents WHERE id = 'x'`,
  );
  workspace.close();
  expect(findFilesContaining(home, MARKER)).toHaveLength(3);

  await expectErased(home, () => createTestEngine(home).call('assess', { prompt: 'Why?' }));
  const names = ['.', ...readdirSync(home).filter((name) => name !== 'scored')];
  expect(names).toEqual(expect.arrayContaining(['bank.sqlite', 'workspace.sqlite-wal']));
  expect(names.filter((name) => statSync(join(home, name)).mode & 0o077)).toEqual([]);
});

it("deletes a scored file's rows when the job is cancelled, and when the engine closes", async () => {
  const engine = createTestEngine();
  const controller = new AbortController();
  // A batch of invalid rows is stored without running the model.
  const path = createTempFile(
    'p.csv',
    `prompt,note\n${`,${MARKER}\n`.repeat(1000)}${'Why?,\n'.repeat(5000)}`,
  );
  const job = engine.call('scoreFile.run', { file: engine.files.add(path), column: 'prompt' }, controller);
  await vi.waitFor(() => expect(findFilesContaining(engine.home, MARKER)).not.toEqual([]), {
    timeout: 30_000,
    interval: 300,
  });
  await expectErased(engine.home, async () => {
    controller.abort();
    await expect(job).rejects.toMatchObject({ code: 'cancelled' });
  });

  writeFileSync(path, `prompt\n${MARKER}`);
  await engine.call('scoreFile.run', { file: engine.files.add(path) });
  await expectErased(engine.home, () => engine.close());
});

it('erases a replaced domain, and a source that was uploaded, evaluated and backed up', async () => {
  const engine = createTestEngine();
  const uploads = new UploadStore(engine);
  async function importUpload(prompts: string[], domain: string) {
    const csv = `prompt,domain,gpt-4o\n${prompts.map((prompt, index) => `${prompt},${domain},${index % 2}`).join('\n')}`;
    const path = await uploads.store({ batch: crypto.randomUUID(), name: 'clinic.csv' }, [Buffer.from(csv)]);
    await engine.call('import.run', { files: [engine.files.add(path)] });
  }
  await importUpload(buildPrompts(3, 'kept'), MARKER);
  await expectErased(engine.home, () => importUpload(buildPrompts(3, 'kept'), 'medicine'));

  await importUpload(buildPrompts(120), 'medicine');
  await engine.call('evaluate', { kind: 'folds', layer: 'own' });
  await engine.call('backup.save', { file: engine.files.add(join(createTempDirectory(), 'backup.zip')) });
  await expectErased(engine.home, () => engine.call('bank.remove', { source: 'clinic' }));
});

it('erases the prompt of a removed saved outcome', async () => {
  const engine = createTestEngine();
  const [prompt] = buildPrompts(1);
  await engine.call('own.record', { prompt, seen: [{ model: 'gpt-4o', passed: true }] });
  await expectErased(engine.home, () => engine.call('own.forget', { prompt, model: 'gpt-4o' }));
});
