import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createTestEngine } from '../support/engine.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { examineContent } from '../support/results.ts';

describe('files saved by Excel', () => {
  it('reads tab-separated UTF-16 text with the extension .txt as a table', async () => {
    const content = '\ufeffprompt\tgpt-4o\r\nWhere is Köln?\tWAHR\r\nWhere is Graz?\tFALSCH\r\n';
    const { rows } = await examineContent(Buffer.from(content, 'utf16le'), {}, 'run.txt');
    expect(rows.map(({ outcomes }) => Object.fromEntries(outcomes))).toEqual([
      { 'gpt-4o': 1 },
      { 'gpt-4o': 0 },
    ]);
  });

  it('keeps the tabs of a .txt file that has no header', async () => {
    const engine = createTestEngine();
    const file = engine.files.add(createTempFile('prompts.txt', 'Sort these:\tb\ta\nAdd these:\t1\t2\n'));
    const { cases } = await engine.call('suites.read', { file });
    expect(cases.map(({ prompt }) => prompt)).toEqual(['Sort these:\tb\ta', 'Add these:\t1\t2']);
  });

  it.each(['Mittelwert', 'Total général', 'Promedio', 'Avg.', 'Percent passing', 'All', '平均'])(
    'skips the footer %s',
    async (label) => {
      const { rows } = await examineContent(
        `prompt;gpt-4o\nWhere is Köln?;1\nWhere is Graz?;0\n${label};0,5\n`,
      );
      expect(rows).toHaveLength(2);
    },
  );
});

it("does not export an evaluation over the run's input file", async () => {
  const lines = Array.from({ length: 20 }, (_, index) => `What is ${index} plus ${index + 3}?,${index % 2}`);
  const content = ['prompt,success_rate', ...lines].join('\n');
  const inputPath = createTempFile('labels.csv', content);
  const home = createTempDirectory();
  const engine = createTestEngine(home);
  const inputFile = engine.files.add(inputPath);
  const { id } = await engine.call('evaluate', { kind: 'file', file: inputFile });
  const symlinkPath = join(createTempDirectory(), 'symlink.csv');
  symlinkSync(inputPath, symlinkPath);

  // The second engine has no handle for the input, as after a restart.
  for (const [exporter, path] of [
    [engine, symlinkPath],
    [createTestEngine(home), inputPath],
  ] as const) {
    await expect(exporter.call('runs.export', { id, file: exporter.files.add(path) })).rejects.toThrow(
      'would replace the input labels.csv',
    );
  }
  expect(readFileSync(inputPath, 'utf8')).toBe(content);

  const outputPath = createTempFile('labels.csv', 'a,b\n1,2\n');
  await engine.call('runs.export', { id, file: engine.files.add(outputPath), inputFile });
  expect(readFileSync(outputPath, 'utf8')).toMatch(/auroc/i);
});

it.each([
  ['gpt-4o_not_passed', 0],
  ['gpt-4o_unsolved', 0],
  ['gpt-4o_falsch', 0],
  ['gpt-4o p_fail', 0],
  ['failed-gpt-4o', 0],
  ['gpt-4o (1=wrong)', 0],
  ['gpt-4o (0 = correct, 1 = wrong)', 0],
  ['gpt-4o (0=wrong)', 1],
  ['gpt-4o (1=pass, 0=fail)', 1],
])('reads 1 under "%s" as outcome %i of gpt-4o', async (column, expected) => {
  const { rows } = await examineContent(`prompt;${column}\nWhere is Köln?;1\nWhere is Graz?;0\n`);
  expect(Object.fromEntries(rows[0].outcomes)).toEqual({ 'gpt-4o': expected });
});
