// Makes resources/summary.cbor from the full public bank in TOGMAL_HOME: `npm run summary`.
// With `--check` it writes nothing, and compares a summary with the full bank on held-out questions.
import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { createRowIndices, splitFolds } from '../src/core/datasets/folds.ts';
import { evaluatePredictions } from '../src/core/evaluation/evaluate.ts';
import { fitPublicScale } from '../src/core/irt/reference-panel.ts';
import { computeMeanBy } from '../src/core/math/records.ts';
import { DEFAULT_PRESET } from '../src/core/scoring/preset.ts';
import { getRiskIndex } from '../src/core/scoring/risk.ts';
import { SCORERS } from '../src/core/scoring/scorers/index.ts';
import { UNFAMILIAR_THRESHOLD } from '../src/core/scoring/verdict.ts';
import { getCachedNeighborLists } from '../src/engine/bank/cached-neighbor-lists.ts';
import { loadCorpus } from '../src/engine/bank/corpus.ts';
import { requireFullBank } from '../src/engine/bank/public-fit.ts';
import { encodeSummary, SUMMARY_FILE } from '../src/engine/bank/summary-file.ts';
import { PUBLIC_SOURCES } from '../src/engine/datasets/benchmarks/index.ts';
import { Context } from '../src/engine/features/context.ts';
import { createFoldNeighborLookup, predictFold } from '../src/engine/features/evaluate/public-folds.ts';
import { withTrainingContext, type TrainingContext } from '../src/engine/training/fit-predictor.ts';
import { loadLabeledPrompts } from '../src/engine/training/labeled-prompts.ts';
import {
  findTopicGroupNeighbors,
  buildSummary,
  createTopicGroupSearch,
} from '../src/engine/training/summarize.ts';

const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
const reportProgress = () => undefined;
const context = new Context({}, reportProgress);
const revision = requireFullBank(context.bank, 'Making the summary');
const corpus = loadCorpus(context.bank, 'public');

async function writeSummary(fitting: TrainingContext): Promise<void> {
  const summary = await buildSummary(
    fitting,
    new Map(PUBLIC_SOURCES.map(({ name, title }) => [name, title])),
  );
  const bytes = encodeSummary(summary);
  await writeFile(SUMMARY_FILE, bytes);
  console.log(`${SUMMARY_FILE}: ${summary.groups.size.length} topic groups in ${bytes.length} bytes`);
}

/** Fits the summary and the full predictor on four fifths of the bank, and compares them on the held-out fifth. */
async function compareSummaryWithBank(fitting: TrainingContext): Promise<void> {
  const [fold] = splitFolds(corpus, createRowIndices(corpus.size), 5, 1);
  const lists = await getCachedNeighborLists(context.cache, 'public', revision, () => corpus, reportProgress);
  const full = await predictFold(
    fitting,
    fold,
    await createFoldNeighborLookup(corpus, lists, fold),
    DEFAULT_PRESET,
  );
  const groups = await findTopicGroupNeighbors(corpus, fold);
  const summary = await predictFold(
    fitting,
    fold,
    (sample) => groups[sample],
    DEFAULT_PRESET,
    createTopicGroupSearch(corpus),
  );

  const computeMetrics = (predictions: typeof full) => {
    const { questions, baseline, calibrated, unfamiliarShare } = evaluatePredictions(predictions, 1);
    const { auroc, r2, ece, coverage } = calibrated;
    return { questions, baselineAuroc: baseline.auroc, auroc, r2, ece, coverage, unfamiliarShare };
  };
  const pairs = full
    .map((prediction, index) => [prediction, summary[index]])
    .filter(([{ optionsRemoved }]) => !optionsRemoved);
  const levelAgreement = Object.fromEntries(
    SCORERS.map((scorer) => [
      scorer,
      computeMeanBy(pairs, ([a, b]) => getRiskIndex(a[scorer]) === getRiskIndex(b[scorer])),
    ]),
  );
  const flagAgreement = computeMeanBy(
    pairs,
    ([a, b]) => a.familiarity < UNFAMILIAR_THRESHOLD === b.familiarity < UNFAMILIAR_THRESHOLD,
  );
  console.log({
    full: computeMetrics(full),
    summary: computeMetrics(summary),
    sameLevel: levelAgreement,
    sameFlag: flagAgreement,
  });
}

const linking = fitPublicScale(corpus.outcomes, corpus.source);
await withTrainingContext(
  { corpus, linking, labeled: await loadLabeledPrompts(context, corpus) },
  { step: 'Fitting', total: 0, report: reportProgress },
  values.check ? compareSummaryWithBank : writeSummary,
);
await context.close();
