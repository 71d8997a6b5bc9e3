// These values depend on the predictor and the built-in summary: stored-data.test.ts has those that do not.
import { expect, it } from 'vitest';
import { createTestEngine } from '../support/engine.ts';
import { createTempDirectory } from '../support/files.ts';
import { BACKUP_PATH, getHomeFiles, readExpected } from './support/fixtures.ts';
import { computeScores, readFittedValues } from './support/stored-data.ts';

/** The q8 encoder's output depends on the CPU's instruction set, which can swap two nearly tied neighbors. */
const MAX_SCORE_ERROR = 0.1;
const MAX_MEAN_SCORE_ERROR = 0.02;

const expected = readExpected('scores');

async function expectReleasedFit(engine, bank: 'summary' | 'public') {
  const { ids, fitted } = expected[bank];
  // The user's rows are refitted when the bank is first used, and EM stops within its tolerance.
  const matchApproximately = (value: number) => expect.closeTo(value, 2);
  expect(await readFittedValues(engine, ids)).toEqual({
    difficulties: fitted.difficulties.map(matchApproximately),
    abilities: Object.fromEntries(
      Object.entries(fitted.abilities).map(([name, value]) => [name, matchApproximately(value)]),
    ),
  });
}

async function expectReleasedScores(engine, bank: 'public') {
  await expectReleasedFit(engine, bank);
  const { scores } = expected[bank];
  const actual = await computeScores(engine);
  const errors = Object.keys(scores).flatMap((prompt) =>
    Object.keys(actual[prompt]).map((field) => ({
      prompt,
      field,
      error: Math.abs(actual[prompt][field] - scores[prompt][field]),
    })),
  );
  expect(errors.filter(({ error }) => !(error < MAX_SCORE_ERROR))).toEqual([]);
  expect(errors.reduce((sum, { error }) => sum + error, 0) / errors.length).toBeLessThan(
    MAX_MEAN_SCORE_ERROR,
  );
}

it('gives the released scores on a bank with a public fit', async () => {
  await expectReleasedScores(createTestEngine(createTempDirectory(getHomeFiles('public'))), 'public');
});

// The summary belongs to the release, so its scores are not the released ones. The scale is the same.
it("keeps the difficulties and abilities of a bank over the summary, and scores with a fit of today's summary", async () => {
  const engine = createTestEngine(createTempDirectory(getHomeFiles('summary')));
  await expectReleasedFit(engine, 'summary');
  const scoresOnOpening = await computeScores(engine);
  await engine.call('bank.refit', {});
  expect(await computeScores(engine)).toEqual(scoresOnOpening);
});

it('gives the released scores on the restored backup', async () => {
  const engine = createTestEngine();
  await engine.call('backup.restore', { file: engine.files.add(BACKUP_PATH) });
  await expectReleasedScores(engine, 'public');
});
