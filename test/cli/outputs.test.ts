import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { translateReplaceError, translateStorageError } from '../../src/engine/storage/errors.ts';
import { writeRenderedFile } from '../../src/engine/storage/output-file.ts';
import { writeTable } from '../../src/engine/tables/write-table.ts';
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempDirectory, createZip } from '../support/files.ts';

const PROMPTS_CSV = 'prompt,gpt-4o\nWhat is the capital of Peru?,1\nName a moon of Mars.,0\n';
const TABLE = { columns: ['a'], rows: () => [{ a: 1 }] };

const readFiles = (directory: string) =>
  readdirSync(directory).map((name) => [name, readFileSync(join(directory, name), 'latin1')]);
const readMode = (path: string) => statSync(path).mode & 0o777;

it('refuses, as wrong usage, an output that would replace an input or a file of another kind', async () => {
  const directory = createTempDirectory({
    'p.csv': PROMPTS_CSV,
    'rows.json': '[{"prompt": "Why?"}]',
    'package.json': '{"name": "app"}',
    'photos.zip': await createZip({ 'a.txt': 'a' }),
    'notes.md': 'Notes',
  });
  const resolve = (name: string) => join(directory, name);
  symlinkSync('p.csv', resolve('symlink.csv'));
  symlinkSync('notes.md', resolve('notes.csv'));
  linkSync(resolve('p.csv'), resolve('hardlink.csv'));
  const [home, filesBefore] = [createTempDirectory(), readFiles(directory)];
  const input = ['--file', resolve('p.csv')];

  for (const [args, name, reason] of [
    [['score', ...input, '--out'], 'p.csv', 'would replace the input'],
    [['score', ...input, '--out'], 'hardlink.csv', 'would replace the input'],
    [['evaluate', ...input, '--predictions'], 'symlink.csv', 'would replace the input'],
    [['evaluate', '--out', resolve('new.csv'), '--predictions'], 'new.csv', 'Choose two files'],
    [['score', ...input, '--out'], 'package.json', 'is not a JSON array'],
    [['score', ...input, '--out'], 'notes.csv', 'a file of another kind'],
    [['backup'], 'p.csv', 'ends in .zip'],
    [['backup'], 'photos.zip', 'is not a ToGMAL backup'],
    [['preset', 'export', 'Default'], 'rows.json', 'is not a preset'],
  ] as const) {
    const { code, stderr } = await runCli(home, [...args, resolve(name)]);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(reason) });
  }
  expect(readFiles(directory)).toEqual(filesBefore);
});

it("protects the scored file and the app's own files from a save dialog", async () => {
  const engine = createTestEngine();
  const directory = createTempDirectory({ 'p.csv': PROMPTS_CSV });
  const { id } = await engine.call('scoreFile.run', { file: engine.files.add(join(directory, 'p.csv')) });
  const exportTo = (path: string) => engine.call('scoreFile.export', { id, file: engine.files.add(path) });
  symlinkSync(join(engine.home, 'workspace.sqlite'), join(directory, 'link.csv'));

  await expect(exportTo(join(directory, 'p.csv'))).rejects.toThrow('would replace the input');
  for (const path of [join(directory, 'link.csv'), join(engine.home, 'desktop', 'desktop.json')])
    await expect(exportTo(path)).rejects.toThrow("one of ToGMAL's own files");
});

it('keeps the mode of a replaced file, and writes through symlinks', async () => {
  const directory = createTempDirectory({ 'real/a.csv': 'old' });
  chmodSync(join(directory, 'real/a.csv'), 0o640);
  for (const name of ['a.csv', 'missing.csv']) {
    symlinkSync(join('real', name), join(directory, name));
    await writeTable(join(directory, name), TABLE);
    expect(lstatSync(join(directory, name)).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(directory, 'real', name), 'utf8')).toContain('a\n1\n');
  }
  expect(readMode(join(directory, 'real/a.csv'))).toBe(0o640);

  symlinkSync('cycle.csv', join(directory, 'cycle.csv'));
  await expect(writeTable(join(directory, 'cycle.csv'), TABLE)).rejects.toThrow('cycle of symbolic links');
});

it('replaces an earlier output of the same kind, and restricts a backup to its owner', async () => {
  const engine = createTestEngine();
  const directory = createTempDirectory();
  const addFile = (name: string) => engine.files.add(join(directory, name));
  for (let pass = 0; pass < 2; pass++) {
    await engine.call('backup.save', { file: addFile('backup.zip') });
    expect(readMode(join(directory, 'backup.zip'))).toBe(0o600);
    chmodSync(join(directory, 'backup.zip'), 0o644);
    await engine.call('presets.export', { name: 'Default', file: addFile('preset.json') });
    for (const name of ['t.json', 't.jsonl', 't.parquet']) await writeTable(join(directory, name), TABLE);
    await writeRenderedFile(join(directory, 'report.json'), Buffer.from('{"search": 1}'));
  }
  await expect(
    writeRenderedFile(join(directory, 'preset.json'), Buffer.from('{"search": 1}')),
  ).rejects.toThrow('is not a report');
  expect(readdirSync(directory)).toHaveLength(6);
});

it("names the selected model in a scored export, and holds that model's failure probability", async () => {
  const engine = createTestEngine();
  const directory = createTempDirectory({
    'p.csv': 'prompt\nasdf qwer zxcv\nWhat is the capital of Peru?\n',
  });
  const model = (await engine.call('bank.info', {})).modelNames.at(-1);
  const outputPath = join(directory, 'out.json');
  await runCli(engine.home, [
    'score',
    '--file',
    join(directory, 'p.csv'),
    '--model',
    model.toUpperCase(),
    '--out',
    outputPath,
  ]);
  const rows = JSON.parse(readFileSync(outputPath, 'utf8'));
  expect(rows).toHaveLength(2);
  for (const { prompt, togmal_model, togmal_score } of rows) {
    const { models } = await engine.call('assess', { prompt, allModels: true });
    expect(togmal_model).toBe(model);
    expect(togmal_score).toBeCloseTo(models.find(({ name }) => name === model).failChance, 6);
  }
});

it('explains a target that another program has open', () => {
  const createError = (code: string) => Object.assign(new Error(code), { code });
  const expected = {
    code: 'busy',
    message: expect.stringMatching(/^a\.csv is open in another program, such as Excel/),
  };
  expect(translateReplaceError(createError('EPERM'), 'a.csv', 'win32')).toMatchObject(expected);
  expect(translateStorageError(createError('EBUSY'), 'a.csv')).toMatchObject(expected);
  expect(translateReplaceError(createError('EPERM'), 'a.csv', 'linux')).toMatchObject({ code: 'EPERM' });
});
