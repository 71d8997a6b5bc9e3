import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BlobReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { DEFAULT_PARAMETERS } from '../../src/core/scoring/parameters.ts';
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempFile, createTempDirectory, createZip } from '../support/files.ts';

type Engine = ReturnType<typeof createTestEngine>;

const PRIVATE_PROMPT = 'A prompt that only the history knows';

/**
 * Creates an engine with imported rows, a suite and an active preset, all named after `topic`, and one history
 * entry.
 */
async function createPopulatedEngine(topic: string) {
  const engine = createTestEngine();
  const results = createTempFile(
    `${topic}.csv`,
    `prompt,gpt-4o\nTell me about ${topic}.,0\nList three ${topic}.,1\n`,
  );
  await engine.call('import.run', { files: [engine.files.add(results)] });
  await engine.call('suites.create', { name: topic, cases: [{ prompt: `Why ${topic}?` }] });
  await engine.call('presets.save', {
    name: topic,
    parameters: { ...DEFAULT_PARAMETERS, k: topic.length },
    domains: {},
  });
  await engine.call('presets.choose', { name: topic, role: 'active' });
  await engine.call('history.add', { prompt: PRIVATE_PROMPT });
  return engine;
}

const getEngineState = async (engine: Engine) => ({
  sources: (await engine.call('bank.info', {})).sources,
  suites: await engine.call('suites.list', {}),
  assessment: await engine.call('assess', { prompt: 'Tell me more about rivers.' }),
});

async function saveBackup(engine: Engine) {
  const path = join(createTempDirectory(), 'backup.zip');
  await engine.call('backup.save', { file: engine.files.add(path) });
  return path;
}

const restoreBackup = (engine: Engine, path: string) =>
  engine.call('backup.restore', { file: engine.files.add(path) });

it('restores the same scores, suites and preset under a running engine, and keeps what it replaces', async () => {
  const [rivers, volcanoes] = [
    await createPopulatedEngine('rivers'),
    await createPopulatedEngine('volcanoes'),
  ];
  const before = await getEngineState(volcanoes);

  const { previous, ...contents } = await restoreBackup(volcanoes, await saveBackup(rivers));
  expect(contents).toMatchObject({ questions: 2, presets: 1 });
  expect(await getEngineState(volcanoes)).toEqual(await getEngineState(rivers));
  expect(await volcanoes.call('history.list', {})).toHaveLength(1);

  await restoreBackup(volcanoes, previous as string);
  expect(await getEngineState(volcanoes)).toEqual(before);
});

it('excludes the history from a backup', async () => {
  const zip = new Blob([readFileSync(await saveBackup(await createPopulatedEngine('rivers')))]);
  const entries = await new ZipReader(new BlobReader(zip), { useWebWorkers: false }).getEntries();
  const bytes = Buffer.concat(
    await Promise.all(entries.map((entry) => entry['getData'](new Uint8ArrayWriter()))),
  );
  expect([bytes.includes('Why rivers?'), bytes.includes(PRIVATE_PROMPT)]).toEqual([true, false]);
});

it('refuses an invalid backup, and changes nothing', async () => {
  const engine = await createPopulatedEngine('rivers');
  const before = await getEngineState(engine);
  const validBytes = readFileSync(await saveBackup(engine));
  const corruptBytes = Buffer.from(validBytes);
  corruptBytes[validBytes.length >> 1] ^= 0xff;

  for (const [content, reason] of [
    ['prompt\nHello', 'not a zip archive'],
    [validBytes.subarray(0, -100), 'truncated'],
    [corruptBytes, 'is damaged'],
    [await createZip({ 'notes.txt': 'Hello' }), 'does not contain workspace.sqlite'],
    [await createZip({ 'workspace.sqlite': '', 'bank.sqlite': '' }), 'is empty'],
    [
      await createZip({ 'workspace.sqlite': 'x'.repeat(999), 'bank.sqlite': 'x'.repeat(999) }),
      'is not a bank',
    ],
  ] as const) {
    await expect(restoreBackup(engine, createTempFile('bad.zip', content))).rejects.toMatchObject({
      code: 'bad-file',
      message: expect.stringContaining(reason),
    });
  }
  expect(await getEngineState(engine)).toEqual(before);
  expect(readdirSync(engine.home).filter((name) => name.endsWith('.zip'))).toEqual([]);
});

it('refuses a backup from a newer version', async () => {
  const engine = createTestEngine();
  await engine.call('bank.info', {});
  const bank = new Sqlite(join(engine.home, 'bank.sqlite'));
  bank.pragma('user_version = 99');
  const path = join(createTempDirectory(), 'newer.sqlite');
  await bank.backup(path);
  bank.close();
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const name of ['workspace.sqlite', 'bank.sqlite'])
    await zip.add(name, new BlobReader(new Blob([readFileSync(path)])));
  await expect(
    restoreBackup(createTestEngine(), createTempFile('newer.zip', await zip.close())),
  ).rejects.toMatchObject({
    code: 'too-new',
  });
});

it('overwrites neither a damaged bank with a backup, nor a bank with its own', async () => {
  const engine = createTestEngine();
  const backup = await saveBackup(engine);
  const file = engine.files.add(join(engine.home, 'bank.sqlite'));
  await expect(engine.call('backup.save', { file })).rejects.toThrow("is one of ToGMAL's own files");

  const damaged = 'not a database '.repeat(100);
  const home = createTempDirectory({ 'bank.sqlite': damaged });
  const { code, stderr } = await runCli(home, ['restore', backup]);
  expect([code, readFileSync(join(home, 'bank.sqlite'), 'utf8')]).toEqual([1, damaged]);
  expect(stderr).toContain('is damaged');
});

it('says what a restore replaces before it does, and restores the history only if the backup includes it', async () => {
  const source = await createPopulatedEngine('rivers');
  const path = join(createTempDirectory(), 'backup.zip');
  await runCli(source.home, ['backup', '--history', path]);
  const engine = createTestEngine();
  for (const prompt of ['First?', 'Second?']) await engine.call('history.add', { prompt });
  await runCli(engine.home, ['history', 'off']);
  const listPrompts = async () => (await engine.call('history.list', {})).map(({ prompt }) => prompt);

  const { stdout } = await runCli(engine.home, ['restore', '--dry-run', path]);
  expect(stdout).toContain('holds 2 questions (2 your own), 1 suite, 1 preset, 0 runs and 1 history prompt.');
  expect(stdout).toContain('replaces 0 questions, 0 suites, 0 presets, 0 runs and 2 history prompts.');
  expect(await listPrompts()).toEqual(['Second?', 'First?']);

  const { previous } = await restoreBackup(engine, path);
  expect(await listPrompts()).toEqual([PRIVATE_PROMPT]);
  expect(await engine.call('history.add', { prompt: 'Third?' })).toBeNull();

  const removal = await runCli(engine.home, ['bank', 'remove', 'rivers']);
  expect(removal.stderr).toContain('Removed text may remain in a safety copy');
  await restoreBackup(engine, previous as string);
  expect(await listPrompts()).toEqual(['Second?', 'First?']);
  expect((await runCli(engine.home, ['history', 'list', 'SEC'])).stdout.match(/\w+\?/g)).toEqual(['Second?']);

  await expect(engine.call('safetyCopies.remove', { name: 'bank.sqlite' })).rejects.toThrow('No safety copy');
  expect(
    JSON.parse((await runCli(engine.home, ['safety-copies', '--delete', '--json'])).stdout),
  ).toHaveLength(2);
  expect(readdirSync(engine.home).filter((name) => name.endsWith('.zip'))).toEqual([]);
});
