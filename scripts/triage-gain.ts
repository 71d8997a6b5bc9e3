// Measures triage's gain over random choice on held-out predictions. It opens the bank read-only.
// Usage: node scripts/triage-gain.ts BANK.sqlite PREDICTIONS.csv, the output of `togmal evaluate --predictions`.
import { createReadStream } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { parse } from 'csv-parse';
import { formatTable } from '../src/cli/print.ts';
import { computeMeanBy, groupBy } from '../src/core/math/records.ts';
import { getRiskLevel } from '../src/core/scoring/risk.ts';
import { getConfidence } from '../src/core/scoring/verdict.ts';
import { getReviewReason, planTriage, type TriageRow } from '../src/core/triage/triage.ts';
import { prepareIdentityLookup } from '../src/engine/bank/identity.ts';
import { OutcomeReader } from '../src/engine/bank/outcome-reader.ts';
import { preparePromptRowLookup } from '../src/engine/bank/prompt-outcomes.ts';

const BUDGETS = [0.1, 0.2];

const [bankPath, predictionsPath] = process.argv.slice(2);
if (!predictionsPath) throw new Error('Usage: node scripts/triage-gain.ts BANK.sqlite PREDICTIONS.csv');

const bank = new Sqlite(bankPath, { readonly: true, fileMustExist: true });
const resolveIdentity = prepareIdentityLookup(bank);
const listPromptRows = preparePromptRowLookup(bank, new OutcomeReader(bank));

const rows: (TriageRow & { source: string })[] = [];
let unmatchedCount = 0;
const records = createReadStream(predictionsPath).pipe(parse({ columns: true, bom: true }));
for await (const record of records as AsyncIterable<Record<string, string>>) {
  if (record.optionsRemoved === 'true') continue;
  // The export puts an apostrophe before a prompt that a spreadsheet would read as a formula.
  const outcomes = [record.prompt, record.prompt.replace(/^'/, '')]
    .flatMap((prompt) => listPromptRows(resolveIdentity(prompt)))
    .find(({ source }) => source === record.source)?.outcomes;
  if (!outcomes?.length) {
    unmatchedCount++;
    continue;
  }
  rows.push({
    source: record.source,
    usualChance: Number(record.calibrated),
    usualFailure: 1 - computeMeanBy(outcomes, ({ score }) => score),
    strongerChance: null,
    strongerFailure: null,
    reviewReason: getReviewReason(
      getConfidence({ familiarity: Number(record.familiarity), model: null, outcomes: null }),
      getRiskLevel(Number(record.adaptive)) !== getRiskLevel(Number(record.baseline)),
    ),
  });
}
bank.close();

const METRICS = ['escalated', 'caught', 'random'] as const;
const sources = [...groupBy(rows, ({ source }) => source)];
const formatPercent = (fraction: number) => `${(100 * fraction).toFixed(1)}%`;

for (const reviews of [false, true]) {
  /** Each metric is the unweighted mean over `files`, each of which is triaged separately. */
  const buildTableRow = (name: string, files: TriageRow[][]) => {
    const plansByBudget = BUDGETS.map((budget) => files.map((file) => planTriage(file, { budget, reviews })));
    return [
      name,
      String(files.flat().length),
      formatPercent(computeMeanBy(plansByBudget[0], ({ counts, measured }) => counts.review / measured.rows)),
      ...plansByBudget.flatMap((plans) =>
        METRICS.map((metric) => formatPercent(computeMeanBy(plans, (plan) => plan[metric]))),
      ),
    ];
  };
  console.log(`\n${reviews ? 'With' : 'Without'} the review route`);
  console.log(
    formatTable(
      ['File', 'Rows', 'Review', ...BUDGETS.flatMap(() => METRICS)],
      [
        buildTableRow('All questions', [rows]),
        buildTableRow(
          'Mean of the sources',
          sources.map(([, file]) => file),
        ),
        ...sources.map(([name, file]) => buildTableRow(name, [file])),
      ],
    ),
  );
}
console.log(`\nPredictions without outcomes in the bank: ${unmatchedCount}`);
