// No assertion here depends on the predictor or the built-in summary: scores.test.ts has those.
import { expect, it } from 'vitest';
import { createTestEngine } from '../support/engine.ts';
import { createTempFile, createTempDirectory } from '../support/files.ts';
import { BACKUP_PATH, getHomeFiles, readExpected } from './support/fixtures.ts';
import { readBankRows, readDocuments } from './support/stored-data.ts';

const expected = readExpected('stored-data');
// Two outcomes are identical in two sources, and now count once.
expected.public.counts.outcomes -= 2;

async function expectBankRows(engine, bank: 'summary' | 'public') {
  const ids = expected[bank].questions.map(({ id }) => id);
  expect(await readBankRows(engine, ids)).toMatchObject(expected[bank]);
}

it.each(['summary', 'public'] as const)('reads every question and outcome of the %s bank', async (bank) => {
  await expectBankRows(createTestEngine(createTempDirectory(getHomeFiles(bank))), bank);
});

it('reads every document of the workspace', async () => {
  const engine = createTestEngine(createTempDirectory(getHomeFiles('public')));
  expect(await readDocuments(engine)).toMatchObject(expected.documents);
  expect(await engine.call('history.list', {})).toMatchObject(expected.history);
});

it('restores every question, outcome and document of the backup', async () => {
  const engine = createTestEngine();
  await engine.call('backup.restore', { file: engine.files.add(BACKUP_PATH) });
  await expectBankRows(engine, 'public');
  expect(await readDocuments(engine)).toMatchObject(expected.documents);
});

it('applies the stored model merge to a new import, and keeps the other rows', async () => {
  const engine = createTestEngine(createTempDirectory(getHomeFiles('summary')));
  const path = createTempFile(
    'extra.csv',
    'prompt,model,correct\nWho founded Marrowgate?,house-7b-nightly,1\n',
  );
  await engine.call('import.run', { files: [engine.files.add(path)] });
  const { userModels, counts } = await readBankRows(engine, []);
  expect(userModels).toEqual(expected.summary.userModels);
  expect(counts.outcomes).toBe(expected.summary.counts.outcomes + 1);
  await engine.call('bank.remove', { source: 'extra' });
  await expectBankRows(engine, 'summary');
});
