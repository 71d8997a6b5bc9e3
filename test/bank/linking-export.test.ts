import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCliJson } from '../support/engine.ts';
import { copyFullBankHome, createTempFile, formatJsonLines } from '../support/files.ts';
import { readCells } from '../support/read-cells.ts';

it('exports linking questions that the bank recognizes when they are imported with outcomes', async () => {
  const home = copyFullBankHome();
  const exportPath = join(home, 'link.csv');
  expect(await runCliJson(home, 'bank', 'export', exportPath, '--linking')).toMatchObject({ exported: 100 });
  const gradedRows = (await readCells(exportPath)).map((row, index) => ({ ...row, correct: index < 70 }));
  const gradedPath = createTempFile('mine.jsonl', formatJsonLines(gradedRows));
  const { import: preview } = await runCliJson(home, 'bank', 'import', gradedPath, '--dry-run');
  expect(preview.adds).toMatchObject({ knownQuestions: 100, newQuestions: 0, outcomes: 100 });
});
