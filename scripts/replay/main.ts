// Measures the figures of docs/measure.md on recorded answers: `npm run replay -- [PART...]`. The parts are graders,
// placement, audit, agreement and overhead. Placement, audit and agreement need the full bank in TOGMAL_HOME.
//   --write                 saves the agreement combiner's coefficients
//   --development           grades the half of the responses on which the graders were developed
//   --disagreements FILE    writes the responses that the graders grade differently, as JSON
import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { computeMeanBy } from '../../src/core/math/records.ts';
import { loadCorpus } from '../../src/engine/bank/corpus.ts';
import { requireFullBank } from '../../src/engine/bank/public-fit.ts';
import { QuestionReader } from '../../src/engine/bank/questions.ts';
import type { PinnedFileReader } from '../../src/engine/datasets/source.ts';
import { fetchPinnedFile } from '../../src/engine/download/fetch-pinned.ts';
import { Context } from '../../src/engine/features/context.ts';
import { replayAgreement } from './agreement.ts';
import { replayAudit } from './audit.ts';
import { replayGraders } from './graders.ts';
import { getLeftOutPredictions } from './left-out-predictions.ts';
import { measureOverhead } from './overhead.ts';
import { replayPlacement } from './placement.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    write: { type: 'boolean' },
    development: { type: 'boolean' },
    disagreements: { type: 'string' },
  },
});
const context = new Context({}, () => undefined);
const readBytes: PinnedFileReader = (file) =>
  fetchPinnedFile(file, { mirror: context.mirror, cacheDir: context.paths.downloads });

function loadPublicCorpus() {
  requireFullBank(context.bank, 'The replay');
  return loadCorpus(context.bank, 'public');
}

/** Prints one row for each source, and their unweighted mean. */
function printBySource(rows: ({ source: string } & Record<string, number | string>)[]): void {
  const fields = Object.keys(rows[0]).filter((field) => field !== 'source');
  const mean = Object.fromEntries(
    fields.map((field) => [field, computeMeanBy(rows, (row) => Number(row[field]))]),
  );
  const roundFields = (row: Record<string, number | string>) =>
    Object.fromEntries(fields.map((field) => [field, Number(Number(row[field]).toFixed(4))]));
  console.table(
    Object.fromEntries([...rows.map((row) => [row.source, roundFields(row)]), ['mean', roundFields(mean)]]),
  );
}

const PARTS: Record<string, () => Promise<void> | void> = {
  overhead: async () => console.log(await measureOverhead()),
  async graders() {
    const disagreements: object[] = [];
    printBySource(
      await replayGraders(readBytes, values.development ? 'development' : 'test', (row) =>
        disagreements.push(row),
      ),
    );
    if (values.disagreements) await writeFile(values.disagreements, JSON.stringify(disagreements, null, 1));
  },
  placement: () => console.log(replayPlacement(context.bank, loadPublicCorpus())),
  audit: async () => printBySource(replayAudit(await getLeftOutPredictions(context, loadPublicCorpus()))),
  async agreement() {
    const predictions = await getLeftOutPredictions(context, loadPublicCorpus());
    printBySource(
      await replayAgreement(readBytes, new QuestionReader(context.bank), predictions, values.write ?? false),
    );
  },
};

try {
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
    if (!Object.hasOwn(PARTS, part))
      throw new Error(`Unknown part "${part}". The parts are: ${Object.keys(PARTS).join(', ')}.`);
    console.log(`\n${part}`);
    await PARTS[part]();
  }
} finally {
  await context.close();
}
